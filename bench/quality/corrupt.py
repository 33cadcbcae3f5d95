"""Makes one labelling mistake in a tenth of the documents, of four kinds in equal numbers."""

import re
from random import Random

SHARE = 0.1
# A Chinese character, or else a run of anything but spaces.
UNIT = re.compile(r"[\u4e00-\u9fff]|[^\s\u4e00-\u9fff]+")


def free(start: int, end: int, entities: list[dict]) -> bool:
    return all(end <= entity["start"] or entity["end"] <= start for entity in entities)


def mistakes(kind: str, document: dict, labels: list[str]) -> list[list[dict]]:
    """Every list of entities that one mistake of this kind can make of the document's."""
    entities = document["entities"]
    units = list(UNIT.finditer(document["text"]))
    if kind == "added":
        return [
            [*entities, {"start": first.start(), "end": last.end(), "label": label}]
            for at, first in enumerate(units)
            for last in units[at : at + 3]
            if first[0].isalpha()
            and last[0].isalpha()
            and free(first.start(), last.end(), entities)
            for label in labels
        ]
    starts, ends = [unit.start() for unit in units], [unit.end() for unit in units]
    found = []
    for entity in entities:
        others = [other for other in entities if other is not entity]
        if kind == "dropped":
            found.append(others)
        elif kind == "retyped":
            found += [[*others, entity | {"label": x}] for x in labels if x != entity["label"]]
        else:
            for edge, places in (("start", starts), ("end", ends)):
                before = [place for place in places if place < entity[edge]][-1:]
                after = [place for place in places if place > entity[edge]][:1]
                for moved in (entity | {edge: place} for place in before + after):
                    if moved["start"] < moved["end"] and free(moved["start"], moved["end"], others):
                        found.append([*others, moved])
    return found


def corrupted(documents: list[dict], random: Random) -> list[dict]:
    labels = sorted({entity["label"] for document in documents for entity in document["entities"]})
    kinds = ["dropped", "added", "shifted", "retyped"]
    result, done = list(documents), 0
    for index in random.sample(range(len(documents)), len(documents)):
        text = documents[index]["text"]
        choices = mistakes(kinds[done % len(kinds)], documents[index], labels)
        if choices:
            entities = sorted(random.choice(choices), key=lambda entity: entity["start"])
            quoted = [
                entity | {"text": text[entity["start"] : entity["end"]]} for entity in entities
            ]
            result[index] = {"text": text, "entities": quoted}
            done += 1
        if done == round(SHARE * len(documents)):
            return result
    raise ValueError("Too few documents can be corrupted.")

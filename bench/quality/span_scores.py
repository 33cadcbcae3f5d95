"""Exact-span F1: the one scorer for Tagsmith and Transformers alike."""

import json
from pathlib import Path

from common import read_documents, tagsmith


def span_set(documents: list[dict]) -> set[tuple]:
    return {
        (index, entity["start"], entity["end"], entity["label"])
        for index, document in enumerate(documents)
        for entity in document["entities"]
    }


def span_f1(gold: list[dict], predicted: list[dict]) -> float:
    wanted, found = span_set(gold), span_set(predicted)
    return 2 * len(wanted & found) / max(len(wanted) + len(found), 1)


def tagsmith_f1(model: Path | str, test: Path) -> float:
    printed = tagsmith("predict", test, model=model).rstrip("\n").split("\n")
    return span_f1(read_documents(test), [json.loads(line) for line in printed])

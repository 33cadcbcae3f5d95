"""Exact-span precision, recall and F1: the one scorer for Tagsmith and Transformers alike.

python span_scores.py GOLD.json PREDICTED.jsonl

GOLD.json is what `tagsmith inspect --json` prints, PREDICTED.jsonl what `tagsmith predict` prints.
"""

import json
import sys
from pathlib import Path


def read_documents(path: str) -> list[dict]:
    return json.loads(Path(path).read_text(encoding="utf-8"))["documents"]


def span_set(documents: list[dict]) -> set[tuple]:
    return {
        (index, entity["start"], entity["end"], entity["label"])
        for index, document in enumerate(documents)
        for entity in document["entities"]
    }


def span_scores(gold: list[dict], predicted: list[dict]) -> dict[str, float]:
    wanted, found = span_set(gold), span_set(predicted)
    right = len(wanted & found)
    return {
        "precision": right / max(len(found), 1),
        "recall": right / max(len(wanted), 1),
        "f1": 2 * right / max(len(wanted) + len(found), 1),
    }


if __name__ == "__main__":
    with open(sys.argv[2], encoding="utf-8") as lines:
        print(json.dumps(span_scores(read_documents(sys.argv[1]), [json.loads(x) for x in lines])))

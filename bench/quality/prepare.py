"""Cuts the public corpora to the sizes that the quality runs use, and corrupts two of them.

python prepare.py DATA OUT

DATA holds the corpora in the folders named below. OUT gets one JSON Lines file for each split.
"""

import json
import random
import sys
from pathlib import Path

from common import SMALL_MODELS, tagsmith, write_documents
from corrupt import corrupted
from transformers import AutoTokenizer

# Train, dev and test. CLUENER has two splits, so its dev set is the end of its training split.
CORPORA = {
    "en-conll2003": ("eng.train", "eng.testa", "eng.testb"),
    "en-ncbi-disease": ("train.tsv", "devel.tsv", "test.tsv"),
    "en-scierc": ("train.txt", "dev.txt", "test.txt"),
    "zh-resume": ("train.char.bmes", "dev.char.bmes", "test.char.bmes"),
    "zh-cluener": ("train.json", None, "test.json"),
}
# A domain corpus of which only a part is like any one task.
MIXED = (
    "en-conll2003/eng.train",
    "en-ncbi-disease/train.tsv",
    "en-scierc/train.txt",
    "en-wnut17/wnut17train.conll",
    "raw-en-cooking/reddit_r_cooking_sample.jsonl",
    "raw-en-nlp-papers/anlp-sciner-test.txt",
)
TITLES = "raw-zh-thucnews-titles"
NOISY = ("en-conll2003", "zh-resume")
TRAINING_TOKENS, DEV_TOKENS, FEW_SENTENCES = 30_000, 6_000, 300


def read(path: Path) -> list[dict]:
    return [
        {"text": document["text"], "entities": document["entities"]}
        for document in json.loads(tagsmith("inspect", path, "--json"))["documents"]
    ]


def shuffled(documents: list[dict]) -> list[dict]:
    return random.Random(0).sample(documents, len(documents))


def cut(documents: list[dict], tokenizer, tokens: int) -> list[dict]:
    for count, document in enumerate(documents):
        tokens -= len(tokenizer.tokenize(document["text"]))
        if tokens < 0:
            return documents[:count]
    return documents


def prepare(data: Path, out: Path) -> None:
    for name, (train_file, dev_file, test_file) in CORPORA.items():
        tokenizer = AutoTokenizer.from_pretrained(SMALL_MODELS[name[:2]])
        train = shuffled(read(data / name / train_file))
        dev = shuffled(read(data / name / dev_file)) if dev_file else train[::-1]
        splits = {
            "train": cut(train, tokenizer, TRAINING_TOKENS),
            "dev": cut(dev, tokenizer, DEV_TOKENS),
            "test": read(data / name / test_file),
            "few": train[:FEW_SENTENCES],
            "rest": train[FEW_SENTENCES:],
        }
        if name in NOISY:
            splits |= {"clean": train, "noisy": corrupted(train, random.Random(0))}
        for split, documents in splits.items():
            write_documents(out / name / f"{split}.jsonl", documents)
    mixed = [{"text": document["text"]} for path in MIXED for document in read(data / path)]
    write_documents(out / "en-mixed/train.jsonl", mixed)
    for split, file in (("train", "dev.txt"), ("test", "test.txt")):
        titles = shuffled(read(data / TITLES / file))
        write_documents(out / TITLES / f"{split}.jsonl", [{"text": x["text"]} for x in titles])


if __name__ == "__main__":
    prepare(*map(Path, sys.argv[1:]))

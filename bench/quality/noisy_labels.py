"""How many corrupted documents reach the top tenth of the queue, and what fixing those regains."""

import json
import tempfile
from argparse import Namespace
from pathlib import Path

import numpy
import trainer
from cleanlab.token_classification.rank import get_label_quality_scores
from common import (
    SMALL_MODELS,
    mean_and_spread,
    parse_options,
    read_documents,
    run_all,
    tagsmith,
    write_documents,
)
from corrupt import SHARE
from span_scores import tagsmith_f1

CORPORA = ("en-conll2003", "zh-resume")
FOLDS, FOLD_EPOCHS = 3, 3


def run(options: Namespace, task: tuple[str, str, int]) -> dict:
    kind, corpus, seed = task
    folder = options.sets / corpus
    noisy, clean = (read_documents(folder / f"{name}.jsonl") for name in ("noisy", "clean"))
    with tempfile.TemporaryDirectory() as scratch:
        model = f"{scratch}/model"

        def train(documents: list[dict], **flags: object) -> Path:
            path = write_documents(Path(scratch, "train.jsonl"), documents)
            flags |= {"train": path, "dev": folder / "dev.jsonl", "seed": seed}
            tagsmith("train", "ner", model=getattr(options, corpus[:2]), out=model, **flags)
            return path

        if kind == "fold":
            held_out = range(seed - 1, len(noisy), FOLDS)
            train([each for at, each in enumerate(noisy) if at not in held_out], epochs=FOLD_EPOCHS)
            scores = cleanlab_scores(model, [noisy[at] for at in held_out])
            return dict(zip(held_out, scores, strict=True))

        path = train(noisy)
        suspects = json.loads(tagsmith("review", path, "--json", model=model))["suspects"]
        queue = {suspect["index"] for suspect in suspects[: round(SHARE * len(noisy))]}
        before = tagsmith_f1(model, folder / "test.jsonl")
        train([clean[at] if at in queue else document for at, document in enumerate(noisy)])
        return {
            "corrupted in the queue": numpy.mean([noisy[at] != clean[at] for at in queue]),
            "noisy": before,
            "fixed": tagsmith_f1(model, folder / "test.jsonl"),
        }


def cleanlab_scores(folder: str, documents: list[dict]) -> list[float]:
    model, tokenizer = trainer.load(folder)
    tags = [model.config.id2label[at] for at in range(model.config.num_labels)]
    examples = [trainer.encode(tokenizer, document, tags) for document in documents]
    rows = trainer.probabilities(model, tokenizer, [each["input_ids"] for each in examples])
    labels, probabilities = [], []
    for example, row in zip(examples, rows, strict=True):
        tagged = [at for at, label in enumerate(example["labels"]) if label != trainer.IGNORED]
        labels.append([example["labels"][at] for at in tagged])
        probabilities.append(row[tagged].double().numpy())
    return get_label_quality_scores(labels, probabilities)[0].tolist()


if __name__ == "__main__":
    options = parse_options(__doc__, SMALL_MODELS)
    counts = {"review": options.seeds, "fold": FOLDS}
    tasks = [
        (kind, each, at + 1) for kind in counts for each in CORPORA for at in range(counts[kind])
    ]
    results = run_all(run, tasks, options)
    for corpus in CORPORA:
        for figure in results["review", corpus, 1]:
            rates = [results["review", corpus, at + 1][figure] for at in range(options.seeds)]
            print(corpus, figure, mean_and_spread(rates), sep=" | ")
        quality = {
            int(at): x for n in range(FOLDS) for at, x in results["fold", corpus, n + 1].items()
        }
        queue = sorted(quality, key=quality.get)[: round(SHARE * len(quality))]
        noisy, clean = (
            read_documents(options.sets / corpus / f"{x}.jsonl") for x in ("noisy", "clean")
        )
        found = numpy.mean([noisy[at] != clean[at] for at in queue])
        print(corpus, "corrupted in cleanlab's queue", f"{100 * found:.1f}", sep=" | ")

"""Tagsmith beside Transformers' Trainer on four corpora: test F1 after five epochs."""

import statistics
import tempfile
from argparse import Namespace
from pathlib import Path

import trainer
from common import (
    SMALL_MODELS,
    mean_and_spread,
    parse_options,
    read_documents,
    run_all,
    tagsmith,
    write_documents,
)
from span_scores import tagsmith_f1

CORPORA = ("en-conll2003", "en-ncbi-disease", "zh-resume", "zh-cluener")
EPOCHS, SHARED_RATE, TUTORIAL_RATE, OTHER_RATES = 5, 2e-4, 2e-5, (1e-4, 2e-4, 4e-4)
DEFAULTS, SHARED = "Tagsmith, defaults", "Tagsmith, shared settings"
LAST_EPOCH = f"{SHARED}, last epoch"
SHARED_FLAGS = {"learning_rate": SHARED_RATE, "warmup_ratio": 0}
TAGSMITH = {DEFAULTS: {}, SHARED: SHARED_FLAGS, LAST_EPOCH: SHARED_FLAGS}
# Where the epoch that Viterbi chooses leaves argmax behind Trainer.
LAST_EPOCH_CORPORA, FITTED_DOCUMENTS = ("en-conll2003", "zh-resume"), 60
EVERY_TOKEN = "Trainer, shared settings"


def tutorial(rate: float) -> str:
    return f"Tutorial, {rate:.0e}"


TRAINER_RATES = {EVERY_TOKEN: SHARED_RATE} | {tutorial(x): x for x in (TUTORIAL_RATE, *OTHER_RATES)}


def has_words(corpus: str) -> bool:
    """The tutorial tags each word's first token. Chinese has no spaces to make words of."""
    return corpus.startswith("en")


def run(options: Namespace, task: tuple[str, str, int]) -> dict[str, float]:
    recipe, corpus, seed = task
    model = getattr(options, corpus[:2])
    files = {split: options.sets / corpus / f"{split}.jsonl" for split in ("train", "dev", "test")}
    splits = {split: read_documents(path) for split, path in files.items()}
    if recipe in TRAINER_RATES:
        by_word = recipe != EVERY_TOKEN and has_words(corpus)
        settings = {"num_train_epochs": EPOCHS, "learning_rate": TRAINER_RATES[recipe]}
        return {"argmax": trainer.fine_tune(model, splits, by_word, seed, **settings)}
    with tempfile.TemporaryDirectory() as scratch:
        out, dev = f"{scratch}/model", files["dev"]
        if recipe == LAST_EPOCH:
            # The epoch that fits training documents best is nearly always the last.
            dev = write_documents(Path(scratch, "dev.jsonl"), splits["train"][:FITTED_DOCUMENTS])
        flags = {"train": files["train"], "dev": dev, "epochs": EPOCHS, "seed": seed}
        tagsmith("train", "ner", model=model, out=out, **flags, **TAGSMITH[recipe])
        scores = {}
        if recipe != LAST_EPOCH:
            scores["Viterbi"] = tagsmith_f1(out, files["test"])
        if recipe != DEFAULTS:
            scores["argmax"] = trainer.argmax_f1(*trainer.load(out), splits["test"])
        return scores


def best_tutorial(options: Namespace) -> str:
    """By the first seed's test F1, which can only flatter the tutorial."""
    recipes = [tutorial(rate) for rate in OTHER_RATES]
    results = run_all(run, [(recipe, each, 1) for each in CORPORA for recipe in recipes], options)
    return max(recipes, key=lambda x: sum(results[x, each, 1]["argmax"] for each in CORPORA))


if __name__ == "__main__":
    options = parse_options(__doc__, SMALL_MODELS)
    seeds = range(1, options.seeds + 1)
    # Each row names the recipe that it has on each corpus.
    plain = (DEFAULTS, tutorial(TUTORIAL_RATE), best_tutorial(options), SHARED)
    rows = {name: [name] * len(CORPORA) for name in plain}
    rows[EVERY_TOKEN] = [EVERY_TOKEN if has_words(x) else tutorial(SHARED_RATE) for x in CORPORA]
    cells = {name: list(zip(row, CORPORA, strict=True)) for name, row in rows.items()}
    cells[LAST_EPOCH] = [(LAST_EPOCH, corpus) for corpus in LAST_EPOCH_CORPORA]
    tasks = {(*cell, seed): None for seed in seeds for row in cells.values() for cell in row}
    results = run_all(run, list(tasks), options)
    print("Recipe", "Decoding", *CORPORA, "Mean", sep=" | ")
    for name, row in cells.items():
        for decoding in results[(*row[0], 1)]:
            scores = {cell[1]: [results[(*cell, x)][decoding] for x in seeds] for cell in row}
            shown = [mean_and_spread(scores[each]) if each in scores else "" for each in CORPORA]
            mean = 100 * statistics.mean(map(statistics.mean, scores.values()))
            print(name, decoding, *shown, f"{mean:.1f}" if all(shown) else "", sep=" | ")

"""Tagsmith beside Transformers' Trainer on four corpora: test F1 after five epochs."""

import tempfile
from argparse import Namespace
from functools import partial

import trainer
from common import SMALL_MODELS, mean_and_spread, parse_options, read_documents, run_all, tagsmith
from span_scores import tagsmith_f1

CORPORA = ("en-conll2003", "en-ncbi-disease", "zh-resume", "zh-cluener")
EPOCHS, SHARED_RATE = 5, 2e-4
TAGSMITH = {
    "Tagsmith, defaults": {"epochs": EPOCHS},
    "Tagsmith, shared settings": {"epochs": EPOCHS, "learning_rate": SHARED_RATE},
}
TRAINER = {
    "Trainer, shared settings": {"learning_rate": SHARED_RATE, "warmup_steps": 0.1},
    **{f"Tutorial, {rate:.0e}": {"learning_rate": rate} for rate in (2e-5, 1e-4, 2e-4, 4e-4)},
}


def run(options: Namespace, task: tuple[str, str, int]) -> dict[str, float]:
    recipe, corpus, seed = task
    model = getattr(options, corpus[:2])
    files = {split: options.sets / corpus / f"{split}.jsonl" for split in ("train", "dev", "test")}
    splits = {split: read_documents(path) for split, path in files.items()}
    if recipe in TRAINER:
        # The tutorial tags each word's first token. Chinese has no spaces to make words of.
        by_word = recipe.startswith("Tutorial") and corpus.startswith("en")
        settings = {"num_train_epochs": EPOCHS, **TRAINER[recipe]}
        return {"argmax": trainer.fine_tune(model, splits, by_word, seed, **settings)}
    with tempfile.TemporaryDirectory() as out:
        data = {"train": files["train"], "dev": files["dev"]}
        tagsmith("train", "ner", model=model, out=out, seed=seed, **data, **TAGSMITH[recipe])
        return {
            "Viterbi": tagsmith_f1(out, files["test"]),
            "argmax": trainer.argmax_f1(*trainer.load(out), splits["test"]),
        }


if __name__ == "__main__":
    options = parse_options(__doc__, SMALL_MODELS)
    seeds, recipes = range(1, options.seeds + 1), [*TAGSMITH, *TRAINER]
    tasks = [(recipe, corpus, seed) for seed in seeds for corpus in CORPORA for recipe in recipes]
    results = run_all(partial(run, options), tasks, options.jobs)
    print("Recipe", "Decoding", *CORPORA, "Mean", sep=" | ")
    for recipe in recipes:
        for decoding in results[recipe, CORPORA[0], 1]:
            rows = [[results[recipe, each, seed][decoding] for seed in seeds] for each in CORPORA]
            mean = 100 * sum(map(sum, rows)) / len(CORPORA) / len(seeds)
            print(recipe, decoding, *map(mean_and_spread, rows), f"{mean:.1f}", sep=" | ")

"""Held-out MLM loss before and after a short run, in Tagsmith and in Transformers' Trainer.

Transformers scores all three models, on the same masks.
"""

import tempfile
from argparse import Namespace
from functools import partial

import torch
import trainer
import transformers
from common import parse_options, read_documents, run_all, tagsmith

MODELS = {"en": "distilbert/distilbert-base-uncased", "zh": "google-bert/bert-base-chinese"}
TEXTS = {
    "en": ("en-ncbi-disease/rest.jsonl", "en-ncbi-disease/test.jsonl"),
    "zh": ("raw-zh-thucnews-titles/train.jsonl", "raw-zh-thucnews-titles/test.jsonl"),
}
STEPS, RATE, SCORED_TEXTS, SCORING_BATCH = 40, 5e-5, 300, 50


def load(name: str):
    return transformers.AutoModelForMaskedLM.from_pretrained(name, dtype=torch.float32)


@torch.no_grad()
def loss_of(model, examples: list[dict], collator) -> float:
    model.to(trainer.DEVICE).eval()
    transformers.set_seed(0)
    total = count = 0
    for first in range(0, len(examples), SCORING_BATCH):
        batch = collator(examples[first : first + SCORING_BATCH]).to(trainer.DEVICE)
        masked = (batch["labels"] != trainer.IGNORED).sum().item()
        total += model(**batch).loss.item() * masked
        count += masked
    return total / count


def run(options: Namespace, task: tuple[str, int]) -> dict[str, float]:
    language, seed = task
    name = getattr(options, language)
    train, test = (options.sets / path for path in TEXTS[language])
    with tempfile.TemporaryDirectory() as out:
        # Given a dev set, Tagsmith trains on the whole file. The run is less than one epoch.
        settings = {"max_steps": STEPS, "learning_rate": RATE, "seed": seed}
        tagsmith("train", "mlm", model=name, train=train, dev=test, out=out, **settings)
        # The export's tokenizer, since Tagsmith lower-cases for a vocabulary without capitals.
        tokenizer = transformers.AutoTokenizer.from_pretrained(out)
        ours = load(out)
    examples, held_out = (
        [tokenizer(document["text"]) for document in read_documents(path)] for path in (train, test)
    )
    collator = transformers.DataCollatorForLanguageModeling(tokenizer)
    score = partial(loss_of, examples=held_out[:SCORED_TEXTS], collator=collator)
    theirs = load(name)
    before = score(theirs)
    trainer.train(theirs, examples, collator, [], warmup_steps=0.1, **settings)
    return {"before": before, "Trainer": score(theirs), "Tagsmith": score(ours)}


if __name__ == "__main__":
    options = parse_options(__doc__, MODELS)
    tasks = [(language, seed + 1) for seed in range(options.seeds) for language in MODELS]
    run_all(run, tasks, options)

"""Fine-tunes with Transformers' Trainer and prints the best epoch's dev span scores, a line a seed.

TRAIN and DEV are what `tagsmith inspect --json` prints. Every token is tagged, as in Tagsmith.
"""

import argparse
import json
import tempfile

from span_scores import read_documents, span_scores
from transformers import (
    AutoModelForTokenClassification,
    AutoTokenizer,
    DataCollatorForTokenClassification,
    Trainer,
    TrainingArguments,
    set_seed,
)

IGNORED = -100


def encode(tokenizer, document: dict, tags: list[str]) -> tuple[dict, list]:
    encoded = tokenizer(document["text"], return_offsets_mapping=True)
    offsets = encoded["offset_mapping"]
    labels = [IGNORED if start == end else 0 for start, end in offsets]
    for entity in document["entities"]:
        inside = [
            i for i, (a, b) in enumerate(offsets) if a < entity["end"] and b > entity["start"]
        ]
        for order, index in enumerate(inside):
            labels[index] = tags.index(("I-" if order else "B-") + entity["label"])
    return {"input_ids": encoded["input_ids"], "labels": labels}, offsets


def decode(tag_ids, offsets: list, tags: list[str]) -> dict:
    entities, previous = [], "O"
    for tag_id, (start, end) in zip(tag_ids, offsets, strict=False):
        tag = "O" if start == end else tags[tag_id]
        if tag.startswith("I-") and previous[2:] == tag[2:]:
            entities[-1]["end"] = end
        elif tag != "O":
            entities.append({"start": start, "end": end, "label": tag[2:]})
        previous = tag
    return {"entities": entities}


def fine_tune(options: argparse.Namespace, seed: int) -> dict:
    set_seed(seed)
    train, dev = read_documents(options.train), read_documents(options.dev)
    types = sorted({entity["label"] for document in train for entity in document["entities"]})
    tags = ["O"] + [prefix + name for name in types for prefix in ("B-", "I-")]
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    dev_features, dev_offsets = zip(*(encode(tokenizer, d, tags) for d in dev), strict=True)

    def score(evaluation) -> dict:
        rows = zip(evaluation.predictions.argmax(-1), dev_offsets, strict=True)
        return span_scores(dev, [decode(row, offsets, tags) for row, offsets in rows])

    with tempfile.TemporaryDirectory() as scratch:
        trainer = Trainer(
            AutoModelForTokenClassification.from_pretrained(options.model, num_labels=len(tags)),
            TrainingArguments(
                scratch,
                num_train_epochs=options.epochs,
                per_device_train_batch_size=options.batch_size,
                learning_rate=options.learning_rate,
                warmup_steps=0.1,
                weight_decay=0.01,
                eval_strategy="epoch",
                save_strategy="no",
                seed=seed,
                disable_tqdm=True,
            ),
            train_dataset=[encode(tokenizer, document, tags)[0] for document in train],
            eval_dataset=list(dev_features),
            data_collator=DataCollatorForTokenClassification(tokenizer),
            compute_metrics=score,
        )
        trainer.train()
    epochs = [entry for entry in trainer.state.log_history if "eval_f1" in entry]
    return {"seed": seed, "best_dev_f1": max(entry["eval_f1"] for entry in epochs)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--model", "--train", "--dev"):
        parser.add_argument(name, required=True)
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--batch-size", type=int, default=16)
    parser.add_argument("--learning-rate", type=float, default=1e-4)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    arguments = parser.parse_args()
    for run_seed in arguments.seeds:
        print(json.dumps(fine_tune(arguments, run_seed)), flush=True)

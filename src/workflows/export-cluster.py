"""Trains the stages of recipe.json from model/, on the windows in data/.

    pip install torch transformers accelerate
    accelerate launch train.py

The folder result/ is then a model that Transformers and Tagsmith both load. The recipe's batch
size is shared among the processes. With several machines, this folder must be on a shared disk.
"""

import json
import math
import random
import re
from pathlib import Path

import torch
import transformers

HERE = Path(__file__).resolve().parent
RECIPE = json.loads((HERE / "recipe.json").read_text("utf-8"))
TAGS = json.loads((HERE / "data/tags.json").read_text("utf-8"))
IGNORED = -100
HEAD_WARMUP = {"maxSteps": 200, "learningRate": 1e-3}


def entities(rows) -> set[tuple]:
    found = set()
    for row, tags in enumerate(rows):
        start = label = None
        for end, tag in enumerate([*tags, "O"]):
            if label and tag != f"I-{label}":
                found.add((row, start, end, label))
                label = None
            if not label and tag != "O":
                start, label = end, tag[2:]
    return found


def entity_f1(output: transformers.EvalPrediction) -> dict:
    def named(rows) -> list[list[str]]:
        pairs = zip(rows, output.label_ids, strict=True)
        return [[TAGS[tag] for tag in row[labels != IGNORED]] for row, labels in pairs]

    gold, predicted = entities(named(output.label_ids)), entities(named(output.predictions))
    return {"f1": 2 * len(gold & predicted) / max(len(gold) + len(predicted), 1)}


def optimizer_for(model, stage: dict) -> torch.optim.AdamW:
    """Depth 0 is the embeddings, and the head is one above the last layer."""
    top = model.config.num_hidden_layers + 1
    groups = {}
    for name, parameter in model.named_parameters():
        layer = re.search(r"\.layer\.(\d+)\.", name)
        depth = int(layer[1]) + 1 if layer else 0 if "embeddings" in name else top
        parameter.requires_grad = not stage["frozenLayers"] or depth > min(
            stage["frozenLayers"], top - 1
        )
        rate = stage["learningRate"] * stage["layerDecay"] ** (top - depth)
        if depth == top:
            rate *= stage["headRate"]
        decay = stage["weightDecay"] if parameter.ndim > 1 else 0.0
        groups.setdefault((rate, decay), []).append(parameter)
    return torch.optim.AdamW(
        {"params": group, "lr": rate, "weight_decay": decay}
        for (rate, decay), group in groups.items()
    )


def collator_for(tokenizer, stage: dict):
    if stage["objective"] == "ner":
        return transformers.DataCollatorForTokenClassification(tokenizer)
    if stage.get("masking", "token") == "token":
        return transformers.DataCollatorForLanguageModeling(tokenizer)

    def mask_units(rows: list[dict]) -> dict:
        """Each row lists the places of its words or entities, which are masked whole."""
        batch = tokenizer.pad(
            [{"input_ids": row["input_ids"]} for row in rows], return_tensors="pt"
        )
        ids = batch["input_ids"]
        labels = torch.full_like(ids, IGNORED)
        units = [(index, places) for index, row in enumerate(rows) for places in row["units"]]
        count = max(1, int(0.15 * len(units) + random.random()))
        for unit in random.sample(units, count):
            labels[unit] = ids[unit]
            draw = random.random()
            if draw < 0.8:
                ids[unit] = tokenizer.mask_token_id
            elif draw < 0.9:
                ids[unit] = torch.randint_like(ids[unit], len(tokenizer))
        return {**batch, "labels": labels}

    return mask_units


def train(model, tokenizer, stage: dict, splits: dict, folder: Path) -> transformers.Trainer:
    ner = stage["objective"] == "ner"
    keeps_best = ner and bool(splits["dev"])
    arguments = transformers.TrainingArguments(
        folder,
        num_train_epochs=stage["epochs"],
        max_steps=stage.get("maxSteps", -1),
        max_grad_norm=stage["maxGradientNorm"],
        warmup_steps=min(stage["warmupRatio"], 0.999),  # Below 1, it is a share of the steps.
        eval_strategy="epoch" if splits["dev"] else "no",
        save_strategy="epoch" if keeps_best else "no",
        save_total_limit=1,
        load_best_model_at_end=keeps_best,
        metric_for_best_model="f1" if keeps_best else None,
        ddp_find_unused_parameters=False,
        use_cpu=not torch.accelerator.is_available(),
        seed=RECIPE["seed"],
        remove_unused_columns=False,
        report_to="none",
    )
    arguments.per_device_train_batch_size = math.ceil(stage["batchSize"] / arguments.world_size)
    trainer = transformers.Trainer(
        model,
        arguments,
        data_collator=collator_for(tokenizer, stage),
        train_dataset=splits["train"],
        eval_dataset=splits["dev"],
        processing_class=tokenizer,
        optimizers=(optimizer_for(model, stage), None),
        compute_metrics=entity_f1 if ner else None,
        preprocess_logits_for_metrics=lambda logits, _: logits.argmax(-1),
    )
    trainer.train()
    return trainer


def run_stage(number: int, stage: dict, source: Path, target: Path) -> None:
    transformers.set_seed(RECIPE["seed"])
    splits = {}
    for name in ("train", "dev", "test"):
        lines = (HERE / f"data/{number}-{name}.jsonl").read_text().splitlines()
        splits[name] = [json.loads(line) for line in lines]
    tokenizer = transformers.AutoTokenizer.from_pretrained(source)
    checkpoints = HERE / f"checkpoints/{number}"
    if stage["objective"] == "ner":
        model = transformers.AutoModelForTokenClassification.from_pretrained(
            source, id2label=dict(enumerate(TAGS)), label2id={tag: i for i, tag in enumerate(TAGS)}
        )
    else:
        model, loaded = transformers.AutoModelForMaskedLM.from_pretrained(
            source, output_loading_info=True
        )
        if model.config.model_type == "electra":
            print("This script adapts ELECTRA by MLM, not by replaced-token detection.")
        if loaded["missing_keys"]:  # A new head would damage the encoder, so it learns alone first.
            head_only = stage | HEAD_WARMUP | {"frozenLayers": model.config.num_hidden_layers}
            train(model, tokenizer, head_only, splits | {"dev": []}, checkpoints)

    trainer = train(model, tokenizer, stage, splits, checkpoints)
    trainer.save_model(target)
    for name in ("dev", "test"):
        if splits[name]:
            trainer.args.output_dir = str(target)
            trainer.save_metrics(name, trainer.evaluate(splits[name], metric_key_prefix=name))
    trainer.accelerator.wait_for_everyone()


if __name__ == "__main__":
    source = HERE / "model"
    for number, stage in enumerate(RECIPE["stages"], 1):
        target = HERE / ("result" if number == len(RECIPE["stages"]) else f"stage-{number}")
        run_stage(number, stage, source, target)
        source = target

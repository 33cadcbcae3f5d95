"""Writes fixtures/FAMILY-OBJECTIVE: a tiny model, and what PyTorch computes when it trains it."""

import json
import random
import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
import transformers
from safetensors.torch import load_file, save_file
from tiny_models import FAMILIES, HEADS, TAGS, tiny_model, tokenizer_for

IGNORED = -100
SETTINGS = {
    "learningRate": 1e-3,
    "betas": [0.9, 0.999],
    "epsilon": 1e-8,
    "weightDecay": 0.01,
    "maxGradientNorm": 1.0,
    "warmupSteps": 2,
    "steps": 10,
}


def random_window(tokenizer, objective: str, length: int) -> dict:
    words = sorted(set(range(len(tokenizer))) - set(tokenizer.all_special_ids))
    ids = random.choices(words, k=length)
    if objective == "ner":
        labels = random.choices(range(len(TAGS)), k=length)
    else:
        labels = [IGNORED] * length
        for position in random.sample(range(length), 1 + length // 8):
            labels[position], ids[position] = ids[position], tokenizer.mask_token_id
    return {
        "ids": [tokenizer.cls_token_id, *ids, tokenizer.sep_token_id],
        "labels": [IGNORED, *labels, IGNORED],
    }


def padded(batch: list[dict], padding_id: int) -> dict:
    def pad(key: str, value: int) -> torch.Tensor:
        rows = [torch.tensor(window[key]) for window in batch]
        return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=value)

    ids = pad("ids", padding_id)
    return {"input_ids": ids, "attention_mask": ids != padding_id, "labels": pad("labels", IGNORED)}


def random_batches(tokenizer, objective: str) -> list[list[dict]]:
    return [
        [random_window(tokenizer, objective, length) for length in random.sample(range(1, 34), 3)]
        for _ in range(SETTINGS["steps"])
    ]


def optimiser_step(parameters: list[torch.nn.Parameter]) -> Callable[[], None]:
    optimizer = torch.optim.AdamW(
        [
            {"params": [p for p in parameters if p.ndim > 1]},
            {"params": [p for p in parameters if p.ndim == 1], "weight_decay": 0.0},
        ],
        lr=SETTINGS["learningRate"],
        betas=SETTINGS["betas"],
        eps=SETTINGS["epsilon"],
        weight_decay=SETTINGS["weightDecay"],
    )
    schedule = transformers.get_linear_schedule_with_warmup(
        optimizer, SETTINGS["warmupSteps"], SETTINGS["steps"]
    )

    def step() -> None:
        torch.nn.utils.clip_grad_norm_(parameters, SETTINGS["maxGradientNorm"])
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()

    return step


def write_fixture(folder: Path, family: str, objective: str, tokenizer) -> None:
    random.seed(0)
    model = tiny_model(family, objective, tokenizer)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    batches = random_batches(tokenizer, objective)
    step = optimiser_step(list(model.parameters()))
    losses = []
    for batch in batches:
        inputs = padded(batch, tokenizer.pad_token_id)
        output = model(**inputs)
        output.loss.backward()
        if not losses:
            logits = output.logits[inputs["labels"] != IGNORED].flatten().tolist()
            named = dict(model.named_parameters(remove_duplicate=False))
            names = load_file(folder / "model.safetensors")
            gradients = {name: named[name].grad.clone() for name in names}
            save_file(gradients, folder / "gradients.safetensors")
        losses.append(output.loss.item())
        step()

    logits = [round(logit, 6) for logit in logits]
    expected = {"settings": SETTINGS, "losses": losses, "batches": batches, "logits": logits}
    (folder / "expected.json").write_text(json.dumps(expected, separators=(",", ":")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for family in FAMILIES:
            tokenizer = tokenizer_for(family, Path(scratch))
            for objective in HEADS:
                folder = Path(__file__).parent / "fixtures" / f"{family}-{objective}"
                write_fixture(folder, family, objective, tokenizer)

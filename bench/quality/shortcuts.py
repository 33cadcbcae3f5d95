"""Spares Trainer the work that cannot change its result: padding, and words that never occur."""

import torch

IGNORED = -100


def packed(examples: list[dict]) -> dict[str, torch.Tensor]:
    """A batch in as few rows as its longest text allows. No text attends to another."""
    rows: list[list[dict]] = []
    width = max(len(example["input_ids"]) for example in examples)
    for example in sorted(examples, key=lambda each: -len(each["input_ids"])):
        room = width - len(example["input_ids"])
        row = next((row for row in rows if sum(len(x["input_ids"]) for x in row) <= room), None)
        if row is None:
            rows.append(row := [])
        row.append(example)

    ids, positions, owners = torch.zeros(3, len(rows), width, dtype=torch.long)
    labels = torch.full_like(ids, IGNORED)
    for line, row in enumerate(rows):
        start = 0
        for owner, example in enumerate(row, 1):
            length = len(example["input_ids"])
            place = line, slice(start, start + length)
            ids[place] = torch.tensor(example["input_ids"])
            labels[place] = torch.tensor(example["labels"])
            positions[place], owners[place] = torch.arange(length), owner
            start += length
    mask = owners[:, None, :, None] == owners[:, None, None, :]
    return {"input_ids": ids, "position_ids": positions, "attention_mask": mask, "labels": labels}


def keep_words(model, ids: set[int]) -> None:
    """Cuts the word table down to `ids`. The model still takes the tokenizer's ids."""
    table = model.get_input_embeddings()
    kept = torch.tensor(sorted(ids | {0, table.padding_idx}), device=model.device)
    padding = kept.tolist().index(table.padding_idx)
    small = torch.nn.Embedding.from_pretrained(table.weight[kept].detach(), False, padding)
    small.register_forward_pre_hook(lambda _, inputs: torch.searchsorted(kept, inputs[0]))
    model.set_input_embeddings(small)

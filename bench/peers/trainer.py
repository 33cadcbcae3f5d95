"""Times Transformers' Trainer at its defaults. Reads a job as JSON and prints a measurement."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator

import torch
import transformers

IGNORED = -100

job = json.load(sys.stdin)
steps_a_batch = job["steps"] + 1


def build_model() -> transformers.PreTrainedModel:
    architecture = job["architecture"]
    config = transformers.ElectraConfig(
        vocab_size=architecture["vocabularySize"],
        embedding_size=architecture["embeddingSize"],
        hidden_size=architecture["hiddenSize"],
        intermediate_size=architecture["intermediateSize"],
        num_hidden_layers=architecture["layers"],
        num_attention_heads=architecture["heads"],
    )
    if job["head"]["objective"] == "mlm":
        return transformers.ElectraForMaskedLM(config)
    config.num_labels = len(job["head"]["tags"])
    return transformers.ElectraForTokenClassification(config)


class Batches(torch.utils.data.IterableDataset):
    def __iter__(self) -> Iterator[dict[str, torch.Tensor]]:
        for batch in job["batches"]:
            shape = (batch["rows"], batch["length"])
            labels = torch.full((len(batch["ids"]),), IGNORED)
            labels[batch["positions"]] = torch.tensor(batch["targets"])
            inputs = {
                "input_ids": torch.tensor(batch["ids"]).view(shape),
                "attention_mask": (torch.tensor(batch["keyBias"]) == 0).long().view(shape),
                "labels": labels.view(shape),
            }
            yield from [inputs] * steps_a_batch


class Clock(transformers.TrainerCallback):
    def __init__(self) -> None:
        self.times = [time.perf_counter()]

    def on_step_end(self, *_: object, **__: object) -> None:
        if torch.cuda.is_available():
            torch.cuda.synchronize()
        self.times.append(time.perf_counter())


clock = Clock()
with tempfile.TemporaryDirectory() as folder:
    arguments = transformers.TrainingArguments(
        output_dir=folder,
        max_steps=len(job["batches"]) * steps_a_batch,
        per_device_train_batch_size=1,  # Each item is a whole batch already.
        save_strategy="no",
        report_to="none",
    )
    transformers.Trainer(
        build_model(),
        arguments,
        data_collator=lambda items: items[0],
        train_dataset=Batches(),
        callbacks=[clock],
    ).train()

steps = [{"seconds": end - start} for start, end in zip(clock.times, clock.times[1:], strict=False)]
samples = [steps[at + 1 : at + steps_a_batch] for at in range(0, len(steps), steps_a_batch)]
measurement = {"device": "PyTorch on the CPU", "samples": samples}
if torch.cuda.is_available():
    measurement["device"] = f"PyTorch on {torch.cuda.get_device_name()}"
    measurement["peakBytes"] = torch.cuda.max_memory_reserved()
print(json.dumps(measurement))

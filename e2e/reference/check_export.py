"""Checks that Transformers loads a model whole and computes what Tagsmith does.

python check_export.py MODEL_DIR DATA [COUNT]

Token ids, hidden states, logits and the pipeline's entities are compared on the first COUNT
documents (200 by default) of DATA, which is any corpus that Tagsmith reads.
"""

import base64
import json
import subprocess
import sys
from pathlib import Path

import torch
import transformers

HERE = Path(__file__).resolve().parent
TOLERANCE = 1e-3


def run_script(name: str, *arguments) -> list:
    output = subprocess.check_output(["npx", "tsx", name, *map(str, arguments)], cwd=HERE)
    return [json.loads(line) for line in output.splitlines()]


def load_whole(folder: Path) -> transformers.PreTrainedModel:
    (name,) = transformers.AutoConfig.from_pretrained(folder).architectures
    tags = name.endswith("TokenClassification")
    kind = (
        transformers.AutoModelForTokenClassification if tags else transformers.AutoModelForMaskedLM
    )
    model, report = kind.from_pretrained(folder, output_loading_info=True)
    assert not report["missing_keys"] and not report["mismatched_keys"], (folder, report)
    return model


def largest_error(encoded: str, expected: torch.Tensor) -> float:
    ours = torch.frombuffer(bytearray(base64.b64decode(encoded)), dtype=torch.float32)
    return (ours.view_as(expected) - expected).abs().nan_to_num(torch.inf).max().item()


def pipeline_entities(tagger, text: str) -> list[tuple]:
    """Where two tokens share a character, the pipeline's entities can overlap. Ours never do."""
    entities, end = [], 0
    for entity in tagger(text):
        start, end = max(entity["start"], end), entity["end"]
        if start < end:
            entities.append((start, end, entity["entity_group"]))
    return entities


@torch.no_grad()
def compare(folder: Path, outputs: list[dict]) -> None:
    model = load_whole(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    tagger = "entities" in outputs[0] and transformers.pipeline(
        "ner", model, tokenizer=tokenizer, aggregation_strategy="simple"
    )
    hidden = logits = entities = 0
    for ours in outputs:
        inputs = tokenizer(ours["text"], return_tensors="pt")
        assert inputs["input_ids"][0].tolist() == ours["ids"], (folder, ours["text"])
        theirs = model(**inputs, output_hidden_states=True)
        hidden = max(hidden, largest_error(ours["hidden"], theirs.hidden_states[-1]))
        logits = max(logits, largest_error(ours["logits"], theirs.logits[0, ours["targets"]]))
        if tagger:
            found = [
                (entity["start"], entity["end"], entity["label"]) for entity in ours["entities"]
            ]
            assert found == pipeline_entities(tagger, ours["text"]), (folder, ours["text"])
            entities += len(found)
    print(
        f"{type(model).__name__}, {len(outputs)} documents: hidden states within {hidden:.1e}, "
        f"logits within {logits:.1e}, the same {entities} entities"
    )
    assert max(hidden, logits) < TOLERANCE


def check_exports(folders: list[Path], data: Path, count: int = 200) -> None:
    outputs = run_script("tagsmith-outputs.ts", data, count, *folders)
    for folder, output in zip(folders, outputs, strict=True):
        compare(folder, output)


if __name__ == "__main__":
    folder, data, *count = sys.argv[1:]
    check_exports([Path(folder).resolve()], Path(data).resolve(), *map(int, count))

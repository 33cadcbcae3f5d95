"""Does adapting help? Has Tagsmith compare a recipe for each way, all with equal steps."""

import json
import tempfile
from pathlib import Path

from common import parse_options, tagsmith

CORPUS = "en-scierc"
STEPS, NEIGHBOURS, NER_EPOCHS = 400, 10, 10


def recipes(sets: Path, model: str) -> dict[str, dict]:
    labelled = {"train": "few", "dev": "dev", "test": "test"}
    data = {split: [f"{sets}/{CORPUS}/{name}.jsonl"] for split, name in labelled.items()}
    curated = {"data": {"train": [f"{sets}/{CORPUS}/rest.jsonl"]}, "taskText": True}
    domain = {"data": {"train": [f"{sets}/en-mixed/train.jsonl"]}, "taskText": True}
    adaptations = {
        "tapt": {"data": data},
        "curated": curated,
        "nearest": domain | {"select": {"k": NEIGHBOURS}},
    }
    ner = {"objective": "ner", "data": data, "epochs": NER_EPOCHS}
    chains = {"none": [ner]} | {
        name: [{"objective": "mlm", "maxSteps": STEPS, **stage}, ner]
        for name, stage in adaptations.items()
    }
    folder = Path(model).resolve()
    source = {"source": "hub", "id": model}
    if folder.exists():
        source = {"source": "folder", "path": str(folder)}
    return {name: {"model": source, "stages": stages} for name, stages in chains.items()}


if __name__ == "__main__":
    options = parse_options(__doc__, {"en": "distilbert/distilbert-base-uncased"}, many=False)
    with tempfile.TemporaryDirectory() as scratch:
        files = []
        for name, recipe in recipes(options.sets.resolve(), options.en).items():
            files.append(Path(scratch, f"{name}.json"))
            files[-1].write_text(json.dumps(recipe))
        print(tagsmith("compare", *files, seeds=options.seeds, out=options.sets / CORPUS / "study"))

"""Does adapting help? Has Tagsmith compare a recipe for each way, all with equal steps."""

import json
import tempfile
from argparse import Namespace
from pathlib import Path

from common import parse_options, run_all, tagsmith

CORPORA = ("en-scierc",)
STEPS, NEIGHBOURS, NER_EPOCHS = 400, 10, 10


def run(options: Namespace, task: tuple[str]) -> list[dict]:
    folder = (options.sets / task[0]).resolve()
    labelled = {"train": "few", "dev": "dev", "test": "test"}
    data = {split: [f"{folder}/{name}.jsonl"] for split, name in labelled.items()}
    curated = {"data": {"train": [f"{folder}/rest.jsonl"]}, "taskText": True}
    domain = {"data": {"train": [f"{folder.parent}/en-mixed/train.jsonl"]}, "taskText": True}
    adaptations = {
        "none": None,
        "tapt": {"data": data},
        "curated": curated,
        "nearest": domain | {"select": {"k": NEIGHBOURS}},
    }
    is_folder = Path(options.en).exists()
    model = (
        {"source": "folder", "path": options.en}
        if is_folder
        else {"source": "hub", "id": options.en}
    )
    with tempfile.TemporaryDirectory() as scratch:
        for name, adaptation in adaptations.items():
            first = [{"objective": "mlm", "maxSteps": STEPS, **adaptation}] if adaptation else []
            last = {"objective": "ner", "data": data, "epochs": NER_EPOCHS}
            recipe = {"model": model, "stages": [*first, last]}
            Path(scratch, f"{name}.json").write_text(json.dumps(recipe))
        recipes = [f"{scratch}/{name}.json" for name in adaptations]
        return json.loads(
            tagsmith("compare", *recipes, "--json", seeds=options.seeds, out=f"{folder}/study")
        )


if __name__ == "__main__":
    options = parse_options(__doc__, {"en": "distilbert/distilbert-base-uncased"})
    run_all(run, [(corpus,) for corpus in CORPORA], options)

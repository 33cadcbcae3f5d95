"""Tiny checkpoints of every family and file format go from Transformers through Tagsmith and back.

Needs `npm run build:cli` first, and no network.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
import transformers
from check_export import HERE, check_exports, load_whole, run_script
from tiny_models import FAMILIES, HEADS, SENTENCES, tiny_model, tokenizer_for

CLI = HERE.parents[1] / "dist/cli/tagsmith.js"


def write_corpus(path: Path) -> Path:
    spans = [[[4, 20, "ORG"]], [], [[0, 4, "ORG"], [5, 8, "LOC"]], [[0, 4, "ORG"]]]
    rows = ({"text": text, "label": label} for text, label in zip(SENTENCES, spans, strict=True))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def save_pickled(model, folder: Path, **options) -> None:
    model.config.save_pretrained(folder)
    torch.save(model.state_dict(), folder / "pytorch_model.bin", **options)


FORMATS = {
    "safetensors": lambda model, folder: model.save_pretrained(folder),
    "zipped": save_pickled,
    "legacy": lambda model, folder: save_pickled(
        model, folder, _use_new_zipfile_serialization=False
    ),
}
# Family, type of the weights, how they are saved, and changes to config.json.
QUIRKS = {
    "says-roberta": (
        "bert",
        torch.float32,
        save_pickled,
        {"model_type": "roberta", "pad_token_id": 1},
    ),
    "no-model-type": ("ernie", torch.float32, FORMATS["legacy"], {"model_type": None}),
    "f16": ("electra", torch.float16, save_pickled, {}),
    "bf16-shards": (
        "roberta",
        torch.bfloat16,
        lambda model, folder: model.save_pretrained(folder, max_shard_size="8KB"),
        {},
    ),
}


def make_checkpoints(root: Path) -> dict[Path, transformers.PreTrainedModel]:
    tokenizers = {family: tokenizer_for(family, root) for family in FAMILIES}
    plain = {
        f"{family}-{name}": (family, torch.float32, save, {})
        for family in FAMILIES
        for name, save in FORMATS.items()
    }
    originals = {}
    for name, (family, dtype, save, changes) in (plain | QUIRKS).items():
        for objective in HEADS:
            folder = root / f"{name}-{objective}"
            model = tiny_model(family, objective, tokenizers[family]).to(dtype)
            save(model, folder)
            tokenizers[family].save_pretrained(folder)
            config = json.loads((folder / "config.json").read_text()) | changes
            stated = {key: value for key, value in config.items() if value is not None}
            (folder / "config.json").write_text(json.dumps(stated))
            originals[folder] = model.float().eval()
    return originals


def check_safetensors(originals: dict) -> None:
    for folder, original in originals.items():
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder / "f32")
        inputs = tokenizer(SENTENCES, padding=True, truncation=True, return_tensors="pt")
        expected = original(**inputs).logits
        torch.testing.assert_close(
            load_whole(folder / "f32")(**inputs).logits, expected, rtol=0, atol=0
        )
        torch.testing.assert_close(
            load_whole(folder / "f16")(**inputs).logits, expected, rtol=0, atol=0.02
        )
    print(f"{len(originals)} checkpoints load back whole, with the same logits")


def check_onnx(originals: dict, root: Path) -> None:
    (root / "texts.json").write_text(json.dumps(SENTENCES))
    results = run_script(
        "onnx-logits.ts", root / "texts.json", *(folder / "onnx" for folder in originals)
    )
    errors = []
    for original, result in zip(originals.values(), results, strict=True):
        ids, mask, fp32, q8 = (torch.tensor(value) for value in result.values())
        real = mask.bool()
        expected = original(input_ids=ids, attention_mask=mask).logits[real]
        errors.append(
            [(fp32[real] - expected).abs().max(), (q8[real] - expected).norm() / expected.norm()]
        )
    fp32_error, q8_error = torch.tensor(errors).amax(0)
    print(f"ONNX: f32 within {fp32_error:.1e}, int8 within {q8_error:.1%} of the norm")
    assert fp32_error < 1e-3 and q8_error < 0.05


def tagsmith(*arguments) -> str:
    return subprocess.check_output(["node", CLI, *map(str, arguments)], text=True)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def check_cluster(model: Path, corpus: Path, root: Path) -> None:
    """MLM on a model without that head, then NER, on two processes."""
    raw = root / "raw.txt"
    raw.write_text("\n".join(SENTENCES[0][start:] for start in range(1, 20)))
    data = {"train": [str(corpus)], "dev": [str(corpus)]}
    stages = [
        {"objective": "mlm", "data": {"train": [str(raw)]}, "epochs": 2, "masking": "word"},
        {"objective": "ner", "data": data, "epochs": 40, "learningRate": 0.02},
    ]
    recipe = root / "recipe.json"
    recipe.write_text(
        json.dumps({"model": {"source": "folder", "path": str(model)}, "stages": stages})
    )
    cluster = root / "cluster"
    tagsmith("export", "cluster", recipe, "--out", cluster)
    # Without MPI, Accelerate starts several processes only under --multi_gpu.
    launch = [
        sys.executable,
        "-m",
        "accelerate.commands.launch",
        "--multi_gpu",
        "--num_processes=2",
        f"--main_process_port={free_port()}",
    ]
    on_cpu = os.environ | {
        "ACCELERATE_USE_CPU": "true",
        "CUDA_VISIBLE_DEVICES": "",
        "OMP_NUM_THREADS": "1",
    }
    log = subprocess.run(
        [*launch, "train.py"], cwd=cluster, env=on_cpu, capture_output=True, text=True
    )
    assert log.returncode == 0, log.stderr
    assert (
        torch.load(
            cluster / "result/training_args.bin", weights_only=False
        ).distributed_state.num_processes
        == 2
    )
    f1 = json.loads(tagsmith("evaluate", "--model", cluster / "result", corpus, "--json"))["f1"]
    print(f"Trained on two processes, the result scores F1 {f1:.2f} in Tagsmith")
    assert f1 == 1


def check_electra(corpus: Path, root: Path) -> None:
    """An adapted discriminator and the generator that it carries both load whole."""
    start = HERE.parents[1] / "src/train/fixtures/electra/tiny-discriminator"
    out = root / "adapted"
    data = ["--train", corpus, "--dev", corpus]
    tagsmith("train", "mlm", "--model", start, *data, "--max-steps", 5, "--out", out)
    config = transformers.ElectraConfig.from_json_file(out / "generator_config.json")
    discriminator, first = transformers.ElectraForPreTraining.from_pretrained(
        out, output_loading_info=True
    )
    generator, second = transformers.ElectraForMaskedLM.from_pretrained(
        out, config=config, variant="generator", output_loading_info=True
    )
    assert not any([*first.values(), *second.values()]), (first, second)
    shared = discriminator.get_input_embeddings().weight
    assert shared.equal(generator.get_output_embeddings().weight)
    original = transformers.ElectraForPreTraining.from_pretrained(start)
    assert not shared.equal(original.get_input_embeddings().weight)
    print("An adapted ELECTRA and its generator load whole, and share their embeddings")


def check_card_decoding(corpus: Path, root: Path) -> None:
    """The adapted model learns entities, and its card's function finds those that Tagsmith does."""
    out = root / "tagger"
    # Hardly trained, the head gives many sequences that are not valid.
    data = ["--train", corpus, "--dev", corpus, "--learning-rate", 1e-6]
    tagsmith("train", "ner", "--model", root / "adapted", *data, "--max-steps", 2, "--out", out)
    card = {}
    exec((out / "README.md").read_text().split("```python")[-1].split("```")[0], card)
    model, tokenizer = load_whole(out), transformers.AutoTokenizer.from_pretrained(out)
    compared = mended = 0
    for line in tagsmith("predict", "--model", out, corpus).splitlines():
        ours = json.loads(line)
        inputs = tokenizer(ours["text"], return_offsets_mapping=True, return_tensors="pt")
        offsets = inputs.pop("offset_mapping")[0, 1:-1].tolist()
        if len(offsets) + 2 > model.config.max_position_embeddings:
            continue
        logits, names = model(**inputs).logits[0, 1:-1], model.config.id2label
        tags = card["decode"](logits, names)
        mended += tags != [names[id] for id in logits.argmax(-1).tolist()]
        entities = []
        for tag, (start, end) in zip(tags, offsets, strict=True):
            if tag != "O":
                entities.append([entities.pop()[0] if tag[0] == "I" else start, end, tag[2:]])
        assert entities == [
            [each["start"], each["end"], each["label"]] for each in ours["entities"]
        ]
        compared += len(entities)
    print(f"The model card's decoder finds the same {compared} entities")
    assert compared and mended


if __name__ == "__main__":
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    torch.set_grad_enabled(False)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        corpus = write_corpus(root / "corpus.jsonl")
        originals = make_checkpoints(root)
        run_script("export-all.ts", *originals)
        check_safetensors(originals)
        each_family = {
            folder: model for folder, model in originals.items() if "-zipped-" in folder.name
        }
        check_onnx(each_family, root)
        check_exports([folder / "f32" for folder in each_family], corpus)
        check_electra(corpus, root)
        check_card_decoding(corpus, root)
        check_cluster(root / "electra-legacy-ner", corpus, root)

"""Writes the unit tests' fixtures: Rust's tokens, seqeval's scores, and PyTorch's weight files."""

import json
import random
import tempfile
from collections import OrderedDict
from pathlib import Path

import torch
from rust_tokens import rust_tokens
from seqeval.metrics import classification_report
from tiny_models import SENTENCES, TAGS, byte_pair, unigram, word_piece

SOURCE = Path(__file__).parents[2] / "src"
TEXTS = [
    *SENTENCES,
    "",
    "\t two  spaces\tand\r\nlines \u3000 ",
    "Tokenization, constructor & tokening!? [MASK] stays text",
    "ＱＷ银行与İnci Café合作, cafe\u0301 ΟΔΟΣ ﬁne",
    "澜星\u200b科技\ufeff收购\ue000禾川\x01物\ufffd流\u00a0a\u2028b\x85c",
    "“𠮷田食品”　落户临江市… 👩‍👩‍👧 ▁ 한국어",
    "they'll've x92030 " + "a" * 101,
    "a Nova12 nova12新冠nova12s",
]


def write_json(path: Path, value) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, separators=(",", ":")))


def write_tokens(scratch: Path) -> None:
    added = word_piece()
    added.add_tokens(["nova12", "nova", "新冠"])
    for name, tokenizer in {
        "word-piece-cased": word_piece(do_lower_case=False),
        "word-piece-uncased": word_piece(),
        "word-piece-accents": word_piece(strip_accents=False, tokenize_chinese_chars=False),
        "word-piece-added": added,
        "byte-pair": byte_pair(),
        "byte-pair-prefix": byte_pair(add_prefix_space=True),
        "unigram": unigram(scratch),
    }.items():
        folder = SOURCE / "tokenize/fixtures" / name
        tokenizer.save_pretrained(folder)
        write_json(folder / "expected.json", [rust_tokens(tokenizer, text) for text in TEXTS])


def write_scores() -> None:
    random.seed(0)
    tags = [*TAGS, "B-PER", "E-LOC", "S-ORG"]
    gold = [random.choices(TAGS, k=random.randrange(12)) for _ in range(60)]
    predicted = [[t if random.random() < 0.8 else random.choice(tags) for t in row] for row in gold]
    report = classification_report(gold, predicted, output_dict=True, zero_division=0)
    scores = {
        label: [row["precision"], row["recall"], row["f1-score"], int(row["support"])]
        for label, row in report.items()
    }
    fixture = {"tags": tags, "gold": gold, "predicted": predicted, "scores": scores}
    write_json(SOURCE / "evaluate/fixtures/seqeval.json", fixture)


def write_weights() -> None:
    folder = SOURCE / "model-files/fixtures"
    folder.mkdir(parents=True, exist_ok=True)
    base = torch.arange(12.0).reshape(3, 4) - 5.5
    state = OrderedDict(
        plain=base,
        tied=base,
        transposed=base.T,
        column=base[1:, 2],
        half=base.half(),
        brain=base.bfloat16(),
        parameter=torch.nn.Parameter(base * 2),
        position_ids=torch.arange(4).expand(1, -1),
    )
    state._metadata = OrderedDict({"": {"version": 1}})
    torch.save(state, folder / "zipped.bin")
    torch.save(state, folder / "legacy.bin", _use_new_zipfile_serialization=False)
    torch.save({"weight": base, "hook": print}, folder / "names-code.bin")

    torch.manual_seed(0)
    edges = torch.tensor([0, -0.0, 65504, 1 + 2**-11, 1 + 3 * 2**-11, 2**-25, 3 * 2**-25, 2**-14])
    values = torch.cat([edges, torch.randn(200) * torch.logspace(-9, 4, 200)])
    write_json(
        folder / "halves.json", {"values": values.tolist(), "rounded": values.half().tolist()}
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_tokens(Path(scratch))
    write_scores()
    write_weights()

"""What the Rust tokenizer of a model folder makes of each line of some files.

python rust_tokens.py MODEL_DIR FILE... | npx tsx compare-tokens.ts MODEL_DIR
"""

import json
import sys
from itertools import accumulate
from pathlib import Path

from transformers import AutoTokenizer


def rust_tokens(tokenizer, text: str) -> dict:
    """Offsets are in UTF-16 units, and special tokens in the text stay text."""
    encoding = tokenizer(
        text, add_special_tokens=False, return_offsets_mapping=True, split_special_tokens=True
    )
    units = list(accumulate((2 if ord(c) > 0xFFFF else 1 for c in text), initial=0))
    return {
        "text": text,
        "ids": encoding["input_ids"],
        "starts": [units[start] for start, _ in encoding["offset_mapping"]],
        "ends": [units[end] for _, end in encoding["offset_mapping"]],
    }


if __name__ == "__main__":
    folder, *files = sys.argv[1:]
    tokenizer = AutoTokenizer.from_pretrained(folder, model_max_length=2**31)
    for file in files:
        for line in dict.fromkeys(Path(file).read_text("utf-8", "replace").split("\n")):
            print(json.dumps(rust_tokens(tokenizer, line)))

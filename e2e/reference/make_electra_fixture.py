"""Writes a tiny ELECTRA discriminator and generator, and what PyTorch computes training them."""

import json
import math
import random
from pathlib import Path

import torch
from make_training_fixtures import IGNORED, SETTINGS, optimiser_step, padded, random_batches
from safetensors.torch import load_file, save_file
from tiny_models import tiny_model, word_piece

DETECTION_WEIGHT = 50
GOLDEN_RATIO = 0x9E3779B9
WORD = 2**32


def mix(value: int) -> int:
    value %= WORD
    value = (value ^ value >> 16) * 0x7FEB352D % WORD
    value = (value ^ value >> 15) * 0x846CA68B % WORD
    return value ^ value >> 16


def fixed_sample(logits: torch.Tensor, position: int, label: int) -> int:
    """Gumbel-max with the noise that Tagsmith draws for a window without a dropout key."""
    key = 0
    for part in (0, position, label):
        key = mix((key + GOLDEN_RATIO) % WORD ^ mix(part))
    draws = [mix(key ^ (id + 1) * GOLDEN_RATIO) / WORD for id in range(len(logits))]
    return int((logits - torch.tensor([math.log(-math.log1p(-draw)) for draw in draws])).argmax())


def losses_of(models: dict, inputs: dict) -> tuple[torch.Tensor, torch.Tensor, int]:
    """The generator's loss, the discriminator's, and how many samples were the right token."""
    generated = models["generator"](**inputs)
    masked = inputs["labels"] != IGNORED
    original = torch.where(masked, inputs["labels"], inputs["input_ids"])
    sampled = original.clone()
    for window, position in masked.nonzero().tolist():
        logits, label = generated.logits[window, position], int(original[window, position])
        sampled[window, position] = fixed_sample(logits.detach(), position, label)
    replaced = sampled != original
    detected = models["discriminator"](sampled, inputs["attention_mask"], labels=replaced)
    return generated.loss, detected.loss, int((masked & ~replaced).sum())


def main() -> None:
    random.seed(0)
    folder = Path(__file__).parents[2] / "src/train/fixtures/electra"
    tokenizer = word_piece(do_lower_case=True)
    discriminator = tiny_model("electra", "pretraining", tokenizer)
    generator = tiny_model("electra", "mlm", tokenizer, hidden_size=8, num_hidden_layers=1)
    generator.electra.embeddings = discriminator.electra.embeddings
    generator.generator_lm_head.weight = discriminator.electra.embeddings.word_embeddings.weight
    batches = random_batches(tokenizer, "mlm")
    # A random generator would never draw the right token, which counts as not replaced.
    with torch.no_grad():
        generator.generator_lm_head.bias[max(batches[0][0]["labels"])] += 6
    models = {"discriminator": discriminator, "generator": generator}
    for role, model in models.items():
        model.save_pretrained(folder / f"tiny-{role}")
        tokenizer.save_pretrained(folder / f"tiny-{role}")

    step = optimiser_step(list(torch.nn.ModuleDict(models).parameters()))
    losses, right = [], 0
    for batch in batches:
        generated, detected, kept = losses_of(models, padded(batch, tokenizer.pad_token_id))
        (generated + DETECTION_WEIGHT * detected).backward()
        for role, model in models.items() if not losses else []:
            named = dict(model.named_parameters(remove_duplicate=False))
            names = load_file(folder / f"tiny-{role}" / "model.safetensors")
            gradients = {name: named[name].grad.clone() for name in names}
            save_file(gradients, folder / f"{role}-gradients.safetensors")
        losses.append([generated.item(), detected.item()])
        right += kept
        step()
    assert right > 0, "A sample that is the right token must be among the cases."
    expected = {"settings": SETTINGS, "losses": losses, "batches": batches}
    (folder / "expected.json").write_text(json.dumps(expected, separators=(",", ":")))


if __name__ == "__main__":
    main()

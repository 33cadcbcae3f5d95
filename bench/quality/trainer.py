"""Token classification with Transformers' Trainer, decoded by argmax."""

import copy
import re
import tempfile

import torch
import transformers
from shortcuts import IGNORED, keep_words, packed
from span_scores import span_f1

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
PREDICTION_BATCH = 32


def tagged_tokens(tokenizer, text: str, by_word: bool) -> tuple[list[int], dict[int, tuple]]:
    """The ids, and the characters that each tagged token stands for: its own, or its word's."""
    encoded = tokenizer(text, return_offsets_mapping=True)
    spans = {at: span for at, span in enumerate(encoded["offset_mapping"]) if span[0] < span[1]}
    if by_word:
        words = {word.start(): word.span() for word in re.finditer(r"\S+", text)}
        spans = {at: words[start] for at, (start, _) in spans.items() if start in words}
    return encoded["input_ids"], spans


def encode(tokenizer, document: dict, tags: list[str], by_word: bool = False) -> dict:
    ids, spans = tagged_tokens(tokenizer, document["text"], by_word)
    labels = [tags.index("O") if at in spans else IGNORED for at in range(len(ids))]
    for entity in document["entities"]:
        inside = [at for at, (a, b) in spans.items() if a < entity["end"] and b > entity["start"]]
        for order, at in enumerate(inside):
            labels[at] = tags.index(("I-" if order else "B-") + entity["label"])
    return {"input_ids": ids, "labels": labels}


@torch.no_grad()
def probabilities(model, tokenizer, id_lists: list[list[int]]) -> list[torch.Tensor]:
    model.eval()
    order, rows = sorted(range(len(id_lists)), key=lambda at: len(id_lists[at])), {}
    for first in range(0, len(order), PREDICTION_BATCH):
        places = order[first : first + PREDICTION_BATCH]
        padded = tokenizer.pad({"input_ids": [id_lists[at] for at in places]}, return_tensors="pt")
        logits = model(**padded.to(model.device)).logits
        rows |= zip(places, logits.softmax(-1).cpu(), strict=True)
    return [rows[at] for at in range(len(id_lists))]


def argmax_f1(model, tokenizer, documents: list[dict], by_word: bool = False) -> float:
    tokens = [tagged_tokens(tokenizer, document["text"], by_word) for document in documents]
    rows = probabilities(model, tokenizer, [ids for ids, _ in tokens])
    predicted = []
    for (_, spans), row in zip(tokens, rows, strict=True):
        entities, previous, tag_ids = [], "O", row.argmax(-1).tolist()
        for at, (start, end) in spans.items():
            tag = model.config.id2label[tag_ids[at]]
            if tag.startswith("I-") and previous[2:] == tag[2:]:
                entities[-1]["end"] = end
            elif tag != "O":
                entities.append({"start": start, "end": end, "label": tag[2:]})
            previous = tag
        predicted.append({"entities": entities})
    return span_f1(documents, predicted)


def load(name: str, **config: object) -> tuple:
    model = transformers.AutoModelForTokenClassification.from_pretrained(
        name, dtype=torch.float32, **config
    )
    return model.to(DEVICE), transformers.AutoTokenizer.from_pretrained(name)


def train(model, examples: list[dict], collator, callbacks: list, **settings: object) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        arguments = transformers.TrainingArguments(
            scratch,
            per_device_train_batch_size=16,
            weight_decay=0.01,
            save_strategy="no",
            disable_tqdm=True,
            **settings,
        )
        trainer = transformers.Trainer(model, arguments, collator, examples, callbacks=callbacks)
        trainer.remove_callback(transformers.PrinterCallback)
        trainer.train()


def fine_tune(name: str, splits: dict, by_word: bool, seed: int, **settings: object) -> float:
    """The test F1 of the epoch with the best dev F1."""
    transformers.set_seed(seed)
    types = sorted({entity["label"] for each in splits["train"] for entity in each["entities"]})
    tags = ["O"] + [prefix + each for each in types for prefix in ("B-", "I-")]
    model, tokenizer = load(name, id2label=dict(enumerate(tags)))
    texts = [document["text"] for split in splits.values() for document in split]
    keep_words(model, {tokenizer.pad_token_id}.union(*tokenizer(texts)["input_ids"]))
    best = {"f1": -1.0}

    class KeepBest(transformers.TrainerCallback):
        def on_epoch_end(self, *_: object, **__: object) -> None:
            f1 = argmax_f1(model, tokenizer, splits["dev"], by_word)
            if f1 > best["f1"]:
                best.update(f1=f1, weights=copy.deepcopy(model.state_dict()))

    examples = [encode(tokenizer, document, tags, by_word) for document in splits["train"]]
    precision = {"bf16": True, "use_cpu": DEVICE == "cpu"}
    train(model, examples, packed, [KeepBest()], seed=seed, **precision, **settings)
    model.load_state_dict(best["weights"])
    return argmax_f1(model, tokenizer, splits["test"], by_word)

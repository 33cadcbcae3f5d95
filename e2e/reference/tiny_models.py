"""Tiny random checkpoints of every family, made by Transformers."""

import io
import json
from pathlib import Path

import sentencepiece
import tokenizers
import torch
import transformers
from sentencepiece import sentencepiece_model_pb2

TAGS = ["O", "B-LOC", "I-LOC", "B-ORG", "I-ORG"]
SENTENCES = [
    "The Harlow Institute opened a new office in Port Avery, didn't it?",
    "A café near the old station is selling 120 tokens to the visitors.",
    "青梧银行在临江市开设分行。",
    "澜星科技发布nova12手机，“今天”上市。",
]
# Rules of the kinds in XLM-RoBERTa's map, which is too large to commit.
CHARACTER_RULES = {
    "，": ",", "Ｑ": "Q", "…": "...", "\u200b": " ", "\ufeff": " ", "\u3000": " ", "\x01": "",
    "e\u0301": "é", "ﬁ": "fi", "▁": " ",
}  # fmt: skip
SPECIAL_TOKENS = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]


def word_piece(**options) -> transformers.PreTrainedTokenizerBase:
    characters = sorted(set("".join(SENTENCES) + "A") - set(" “”"))
    letters = [f"##{letter}" for letter in characters if letter.isascii() and letter.isalnum()]
    words = ["the", "The", "in", "token", "##ing", "##ization", "constructor"]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters, *letters, *words]
    return transformers.BertTokenizer({token: id for id, token in enumerate(tokens)}, **options)


def byte_pair(**options) -> transformers.PreTrainedTokenizerBase:
    trained = tokenizers.ByteLevelBPETokenizer()
    trained.train_from_iterator(SENTENCES, 290, special_tokens=SPECIAL_TOKENS, show_progress=False)
    model = json.loads(trained.to_str())["model"]
    merges = [tuple(merge) for merge in model["merges"]]
    return transformers.RobertaTokenizer(model["vocab"], merges, **options)


def unigram(scratch: Path) -> transformers.PreTrainedTokenizerBase:
    def code_points(text: str) -> str:
        return " ".join(f"{ord(character):X}" for character in text)

    rules = scratch / "rules.tsv"
    rules.write_text(
        "".join(f"{code_points(old)}\t{code_points(new)}\n" for old, new in CHARACTER_RULES.items())
    )
    written = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(SENTENCES * 3),
        model_writer=written,
        vocab_size=100,
        hard_vocab_limit=False,
        normalization_rule_tsv=str(rules),
        minloglevel=2,
    )
    proto = sentencepiece_model_pb2.ModelProto.FromString(written.getvalue())
    pieces = [(token, 0.0) for token in SPECIAL_TOKENS]
    pieces += [(piece.piece, piece.score) for piece in proto.pieces[3:]]
    character_map = proto.normalizer_spec.precompiled_charsmap
    return transformers.XLMRobertaTokenizer(pieces, _spm_precompiled_charsmap=character_map)


def tokenizer_for(family: str, scratch: Path) -> transformers.PreTrainedTokenizerBase:
    if family == "xlm-roberta":
        return unigram(scratch)
    return byte_pair() if family == "roberta" else word_piece(do_lower_case=family == "electra")


BERT = {
    "num_hidden_layers": 2,
    "hidden_size": 24,
    "num_attention_heads": 2,
    "intermediate_size": 20,
    "max_position_embeddings": 40,
    "hidden_dropout_prob": 0.0,
    "attention_probs_dropout_prob": 0.0,
}
ROBERTA = BERT | {"hidden_size": 16, "type_vocab_size": 1, "layer_norm_eps": 1e-5}
FAMILIES = {
    "bert": BERT,
    "electra": BERT | {"embedding_size": 16},
    "ernie": BERT | {"hidden_size": 16, "hidden_act": "relu", "use_task_id": True},
    "roberta": ROBERTA,
    "xlm-roberta": ROBERTA | {"hidden_act": "gelu_new"},
    "distilbert": {
        "n_layers": 2,
        "dim": 16,
        "n_heads": 2,
        "hidden_dim": 20,
        "max_position_embeddings": 40,
        "dropout": 0.0,
        "attention_dropout": 0.0,
    },
}
HEADS = {
    "ner": transformers.AutoModelForTokenClassification,
    "mlm": transformers.AutoModelForMaskedLM,
}


def tiny_model(family: str, objective: str, tokenizer, **changes) -> transformers.PreTrainedModel:
    """Large weights, and random biases and norms, or a broken attention would go unnoticed."""
    torch.manual_seed(0)
    labels = {"id2label": dict(enumerate(TAGS))} if objective == "ner" else {}
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(tokenizer),
        pad_token_id=tokenizer.pad_token_id,
        initializer_range=0.2,
        **FAMILIES[family] | changes,
        **labels,
    )
    model = HEADS.get(objective, transformers.AutoModelForPreTraining).from_config(config)
    with torch.no_grad():
        for parameter in model.parameters():
            if parameter.ndim == 1:
                parameter += 0.2 * torch.randn_like(parameter)
    return model

"""Starting weights, all taken from BERT."""

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from cgec_ls.model.symbols import LATIN, NUMBER

from .decoder_start import start_decoder
from .network import POSITIONS, Network, Shape
from .vocabulary import Vocabulary

# Tokens that BERT lacks start from the mean of their nearest relatives.
_STAND_INS = {
    LATIN: ["app", "google", "web", "java", "linux", "windows", "ibm", "data"],
    NUMBER: ["1", "2", "3", "5", "10", "20", "100", "2015"],
    "“": ["「"], "”": ["」"], "‘": ["『"], "’": ["』"], "—": ["-", "─"], "…": ["⋯", "."],
}  # fmt: skip
_LAYER_NAMES = {
    "out": "attention.output.dense", "attention_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense", "down": "output.dense", "ffn_norm": "output.LayerNorm",
}  # fmt: skip


def from_bert(name: str, vocabulary: Vocabulary) -> Network:
    """A tagger whose replacement head is BERT's masked-word head."""
    model, tokenizer = AutoModelForMaskedLM.from_pretrained(name), AutoTokenizer.from_pretrained(name)
    bert, config = model.state_dict(), model.config
    known = [tokenizer.convert_tokens_to_ids(_STAND_INS.get(t, [t])) for t in vocabulary.tokens]
    table = torch.stack([bert["bert.embeddings.word_embeddings.weight"][ids].mean(0) for ids in known])
    unknown = torch.tensor([ids == [tokenizer.unk_token_id] for ids in known])
    table[unknown] += 0.02 * torch.randn_like(table[unknown])
    state = {
        "embedding.weight": table,
        "replace_bias": torch.stack([bert["cls.predictions.bias"][ids].mean() for ids in known]),
        "encoder.positions.weight": bert["bert.embeddings.position_embeddings.weight"][:POSITIONS]
        + bert["bert.embeddings.token_type_embeddings.weight"][0],
        "operation.weight": torch.zeros(5, config.hidden_size),
        "operation.bias": torch.tensor([0, -4.5, -4.0, -5.0, -4.5]),
        "phrase.weight": 0.3 * torch.stack([table[vocabulary.encode(p or " ")].mean(0) for p in vocabulary.phrases]),
        "phrase.bias": torch.zeros(len(vocabulary.phrases)),
    }
    for kind in ("weight", "bias"):
        state[f"encoder.norm.{kind}"] = bert[f"bert.embeddings.LayerNorm.{kind}"]
        for head in ("replace", "add"):
            state[f"{head}.0.{kind}"] = bert[f"cls.predictions.transform.dense.{kind}"]
            state[f"{head}.2.{kind}"] = bert[f"cls.predictions.transform.LayerNorm.{kind}"]
        for i in range(config.num_hidden_layers):
            ours, theirs = f"encoder.layers.{i}", f"bert.encoder.layer.{i}"
            parts = [bert[f"{theirs}.attention.self.{p}.{kind}"] for p in ("query", "key", "value")]
            state[f"{ours}.qkv.{kind}"] = torch.cat(parts)
            state |= {f"{ours}.{a}.{kind}": bert[f"{theirs}.{b}.{kind}"] for a, b in _LAYER_NAMES.items()}
    sizes = config.hidden_size, config.intermediate_size, config.num_hidden_layers
    network = Network(Shape(len(vocabulary.tokens), len(vocabulary.phrases), *sizes))
    network.load_state_dict(network.state_dict() | state)
    start_decoder(network)
    return network

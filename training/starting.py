"""Starting weights, all taken from BERT."""

import torch
from torch import Tensor
from transformers import AutoModelForMaskedLM, AutoTokenizer

from cgec_ls.correct.tokens import LATIN, NUMBER

from .network import HEAD_WIDTH, POSITIONS, Layer, Network, Shape
from .vocabulary import Vocabulary

BERT = "google-bert/bert-base-chinese"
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
    network = Network(Shape(len(vocabulary.tokens), len(vocabulary.phrases), *sizes, decoder=0))
    network.load_state_dict(state)
    return network


def _layers(network: Network) -> list[Layer]:
    return [module for module in network.modules() if isinstance(module, Layer)]


@torch.no_grad()
def with_decoder(encoder: Network, depth: int) -> Network:
    """The decoder copies the first layers; its cross-attention starts from their self-attention."""
    network, width = encoder.reshaped(decoder=depth), encoder.shape.width
    network.decoder.load_state_dict(encoder.encoder.state_dict(), strict=False)
    for layer in _layers(network)[-depth:]:
        layer.cross_q.weight.copy_(layer.qkv.weight[:width])
        layer.cross_kv.weight.copy_(layer.qkv.weight[width:])
        layer.cross_out.weight.copy_(layer.out.weight)
    return network


def _waves(first: int) -> Tensor:
    angles = torch.arange(first, first + POSITIONS)[:, None] * torch.logspace(0.3, -1.6, HEAD_WIDTH // 2)
    return torch.cat([angles.sin(), angles.cos()], 1) * 2**0.5


@torch.no_grad()
def copying_rewriter(donor: Network, shape: Shape) -> Network:
    """A small rewriter that copies its input from the first step, which spares a CPU an hour.

    Tokens (the donor's, by principal components) and positions lie in separate channels,
    and the last cross-attention reads the source token at the position being written.
    """
    network, channels, scale = Network(shape), shape.width - HEAD_WIDTH, 0.06
    table = donor.embedding.weight - donor.embedding.weight.mean(0)
    components = torch.linalg.svd(table, full_matrices=False).U[:, :channels]
    network.embedding.weight.zero_()[:, :channels] = scale * components / components.std(1, keepdim=True)
    for first, stack in enumerate((network.encoder, network.decoder)):
        stack.positions.weight.zero_()[:, channels:] = scale * _waves(first)
    for layer in _layers(network):
        for name, parameter in layer.named_parameters():
            if name.endswith(("out.weight", "down.weight")):
                parameter.mul_(0.3)
    last, identity = _layers(network)[-1], torch.eye(shape.width)
    by_position = identity[channels:].repeat(shape.width // HEAD_WIDTH, 1)
    last.cross_q.weight.mul_(0.3).add_(1.4 * by_position)
    last.cross_kv.weight.mul_(0.3).add_(torch.cat([1.4 * by_position, identity]))
    last.cross_out.weight.add_(2.5 * identity)
    return network

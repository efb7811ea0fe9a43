"""A BERT-shaped encoder on packed rows, with the tagger's heads and the rewriter's decoder."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from cgec_ls.model.symbols import MAX_TOKENS

from .decoder import Decoder, attention_mask, join_heads, split_heads

HEAD_WIDTH, POSITIONS, EPSILON = 64, MAX_TOKENS + 2, 1e-12


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    phrases: int
    width: int
    ffn: int
    encoder: int  # layers

    @classmethod
    def parse(cls, text: str | bytes) -> "Shape":
        sizes = json.loads(text)
        return cls(*(sizes[name] for name in cls.__dataclass_fields__))


class Layer(nn.Module):
    """Post-norm, as in BERT."""

    def __init__(self, width: int, ffn: int) -> None:
        super().__init__()
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, ffn), nn.Linear(ffn, width)
        self.attention_norm = nn.LayerNorm(width, EPSILON)
        self.ffn_norm = nn.LayerNorm(width, EPSILON)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        q, k, v = (split_heads(t, x.shape[-1] // HEAD_WIDTH) for t in self.qkv(x).chunk(3, -1))
        x = self.attention_norm(x + self.out(join_heads(functional.scaled_dot_product_attention(q, k, v, mask))))
        output: Tensor = self.ffn_norm(x + self.down(functional.gelu(self.up(x))))
        return output


class Encoder(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.positions, self.norm = nn.Embedding(POSITIONS, shape.width), nn.LayerNorm(shape.width, EPSILON)
        self.layers = nn.ModuleList(Layer(shape.width, shape.ffn) for _ in range(shape.encoder))

    def forward(self, embedded: Tensor, at: Tensor, mask: Tensor) -> Tensor:
        states: Tensor = self.norm(embedded + self.positions(at))
        for layer in self.layers:
            states = layer(states, mask)
        return states


def _transform(width: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width, EPSILON))


class Network(nn.Module):
    """In a packed row, `at` is each token's position and `of` the number of its sentence."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.embedding, self.encoder = nn.Embedding(shape.vocabulary, width), Encoder(shape)
        self.operation = nn.Linear(width, 5)  # the four operations; then "add a phrase after"
        self.replace = _transform(width)
        self.replace_bias = nn.Parameter(torch.zeros(shape.vocabulary))
        self.add, self.phrase = _transform(width), nn.Linear(width, shape.phrases)
        self.decoder = Decoder(shape.vocabulary, width)

    def encode(self, ids: Tensor, at: Tensor, of: Tensor) -> Tensor:
        states: Tensor = self.encoder(self.embedding(ids), at, attention_mask(of[:, :, None] == of[:, None, :]))
        return states

    def replacements(self, states: Tensor) -> Tensor:
        return functional.linear(self.replace(states), self.embedding.weight, self.replace_bias)

    def freeze(self, layers: int) -> None:
        """The embeddings and the lowest layers, which spares their share of each backward pass."""
        for module in (self.embedding, self.encoder.positions, self.encoder.norm, self.encoder.layers[:layers]):
            module.requires_grad_(False)


def save(network: Network, path: Path) -> None:
    tensors = {name: value.detach().cpu().contiguous() for name, value in network.state_dict().items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(tensors, path, {"config": json.dumps(asdict(network.shape))})


def load(path: Path) -> Network:
    with safe_open(path, "pt") as file:
        network = Network(Shape.parse(file.metadata()["config"]))
    network.load_state_dict(load_file(path))
    return network

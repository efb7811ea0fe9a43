"""A BERT-shaped encoder with edit-tag heads and a shallow decoder, on packed rows."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from cgec_ls.correct.tokens import MAX_TOKENS

HEAD_WIDTH, POSITIONS, EPSILON = 64, MAX_TOKENS + 2, 1e-12


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    phrases: int  # 0 leaves out the tagger's heads
    width: int
    ffn: int
    encoder: int
    decoder: int  # 0 leaves out the decoder


def _attend(query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
    q, k, v = (torch.unflatten(t, -1, (-1, HEAD_WIDTH)).transpose(1, 2) for t in (query, key, value))
    return functional.scaled_dot_product_attention(q, k, v, mask).transpose(1, 2).flatten(2)


def _mask(allowed: Tensor) -> Tensor:
    return torch.where(allowed, 0.0, -1e4)[:, None]


class Layer(nn.Module):
    """Post-norm, as in BERT. A decoder layer also attends to the encoder's output."""

    def __init__(self, width: int, ffn: int, cross: bool) -> None:
        super().__init__()
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, ffn), nn.Linear(ffn, width)
        self.attention_norm = nn.LayerNorm(width, EPSILON)
        self.ffn_norm = nn.LayerNorm(width, EPSILON)
        if cross:
            self.cross_q, self.cross_kv = nn.Linear(width, width), nn.Linear(width, 2 * width)
            self.cross_out, self.cross_norm = nn.Linear(width, width), nn.LayerNorm(width, EPSILON)
        self.drop = nn.Dropout(0.0)

    def forward(self, x: Tensor, mask: Tensor, memory: tuple[Tensor, Tensor] | None) -> Tensor:
        query, key, value = self.qkv(x).chunk(3, -1)
        x = self.attention_norm(x + self.drop(self.out(_attend(query, key, value, mask))))
        if memory is not None:
            key, value = self.cross_kv(memory[0]).chunk(2, -1)
            seen = _attend(self.cross_q(x), key, value, memory[1])
            x = self.cross_norm(x + self.drop(self.cross_out(seen)))
        output: Tensor = self.ffn_norm(x + self.drop(self.down(functional.gelu(self.up(x)))))
        return output


class Stack(nn.Module):
    def __init__(self, depth: int, width: int, ffn: int, cross: bool) -> None:
        super().__init__()
        self.positions, self.norm = nn.Embedding(POSITIONS, width), nn.LayerNorm(width, EPSILON)
        self.layers = nn.ModuleList(Layer(width, ffn, cross) for _ in range(depth))

    def forward(self, embedded: Tensor, at: Tensor, mask: Tensor, memory: tuple[Tensor, Tensor] | None) -> list[Tensor]:
        states = [self.norm(embedded + self.positions(at))]
        for layer in self.layers:
            states.append(layer(states[-1], mask, memory))
        return states


def _transform(width: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width, EPSILON))


class Network(nn.Module):
    """In a packed row, `at` is each token's position and `of` the number of its sentence."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.embedding = nn.Embedding(shape.vocabulary, width)
        self.encoder = Stack(shape.encoder, width, shape.ffn, cross=False)
        if shape.phrases:
            self.operation = nn.Linear(width, 5)  # the four operations; then "add a phrase after"
            self.replace = _transform(width)
            self.replace_bias = nn.Parameter(torch.zeros(shape.vocabulary))
            self.add, self.phrase = _transform(width), nn.Linear(width, shape.phrases)
        if shape.decoder:
            self.decoder = Stack(shape.decoder, width, shape.ffn, cross=True)
            self.output_bias = nn.Parameter(torch.zeros(shape.vocabulary))

    def encode(self, ids: Tensor, at: Tensor, of: Tensor) -> list[Tensor]:
        mask = _mask(of[:, :, None] == of[:, None, :])
        return list(self.encoder(self.embedding(ids), at, mask, None))

    def decode(self, ids: Tensor, at: Tensor, of: Tensor, memory: Tensor, memory_of: Tensor) -> Tensor:
        own = _mask((of[:, :, None] == of[:, None, :]).tril())
        cross = _mask(of[:, :, None] == memory_of[:, None, :])
        states: list[Tensor] = self.decoder(self.embedding(ids), at, own, (memory, cross))
        return states[-1]

    def replacements(self, states: Tensor) -> Tensor:
        return functional.linear(self.replace(states), self.embedding.weight, self.replace_bias)

    def next_tokens(self, states: Tensor) -> Tensor:
        return functional.linear(states, self.embedding.weight, self.output_bias)

    def reshaped(self, **changes: int) -> "Network":
        """A copy with heads or a decoder added or left out."""
        network = Network(replace(self.shape, **changes))
        network.load_state_dict(self.state_dict(), strict=False)
        return network


def save(network: Network, path: Path) -> None:
    tensors = {name: value.detach().cpu().contiguous() for name, value in network.state_dict().items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(tensors, path, {"config": json.dumps(asdict(network.shape))})


def load(path: Path) -> Network:
    """A matrix may be stored as int8, with its rows' scales under `NAME.scale`."""
    with safe_open(path, "pt") as file:
        network, names = Network(Shape(**json.loads(file.metadata()["config"]))), set(file.keys())
        state = {
            name: file.get_tensor(name).float() * (file.get_tensor(f"{name}.scale") if f"{name}.scale" in names else 1)
            for name in network.state_dict()
        }
    network.load_state_dict(state)
    return network

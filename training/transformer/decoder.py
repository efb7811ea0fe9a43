"""The rewriter: a small pre-norm Transformer decoder over the encoder's states, on packed rows."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from cgec_ls.model.rewriter.memory import CODE, MEANING, MEMORY, OPINIONS, PLACE, REST, SHIFT, SHORT
from cgec_ls.model.symbols import MAX_TOKENS, Operation

# The residual stream's channels: a random code for copying, the token's meaning, and its position.
WIDTH, HEADS, LAYERS, FFN = CODE + MEANING + PLACE, 3, 3, 1024
POSITIONS = MAX_TOKENS + 4


def waves() -> Tensor:
    angles = torch.arange(POSITIONS)[:, None] * torch.logspace(0.3, -1.6, PLACE // 2)
    return torch.cat([angles.sin(), angles.cos()], 1) * 2**0.5


def split_heads(x: Tensor, heads: int) -> Tensor:
    return torch.unflatten(x, -1, (heads, -1)).transpose(1, 2)


def join_heads(x: Tensor) -> Tensor:
    return x.transpose(1, 2).flatten(2)


def attention_mask(allowed: Tensor) -> Tensor:
    return torch.where(allowed, 0.0, -1e4)[:, None]


def _adapter(width: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width), nn.Linear(width, MEANING))


def _earlier(x: Tensor, at: Tensor, steps: int = 1) -> Tensor:
    """What stands `steps` before each position of the same sentence."""
    return x.roll(steps, 1) * (at >= steps)[..., None]


class DecoderLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(3))
        self.qkv, self.out = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.q, self.kv = nn.Linear(WIDTH, WIDTH), nn.Linear(MEMORY, 2 * WIDTH)
        self.cross_out = nn.Linear(WIDTH, WIDTH)
        self.up, self.down = nn.Linear(WIDTH, FFN), nn.Linear(FFN, WIDTH)

    def forward(self, x: Tensor, mask: Tensor, memory: Tensor, memory_mask: Tensor) -> tuple[Tensor, Tensor]:
        """The new states, and the first head's scores over the source."""
        q, k, v = (split_heads(t, HEADS) for t in self.qkv(self.norms[0](x)).chunk(3, -1))
        x = x + self.out(join_heads(functional.scaled_dot_product_attention(q, k, v, mask)))
        q, k, v = (split_heads(t, HEADS) for t in (self.q(self.norms[1](x)), *self.kv(memory).chunk(2, -1)))
        scores = q @ k.transpose(-1, -2) / math.sqrt(WIDTH // HEADS) + memory_mask
        x = x + self.cross_out(join_heads(scores.softmax(-1) @ v))
        return x + self.down(functional.gelu(self.up(self.norms[2](x)))), scores[:, 0]


class Decoder(nn.Module):
    """In a packed row, `at` is each token's position and `of` the number of its sentence."""

    codes: Tensor
    places: Tensor

    def __init__(self, vocabulary: int, state: int) -> None:
        super().__init__()
        self.register_buffer("codes", functional.normalize(torch.randn(vocabulary, CODE)) * CODE**0.5)
        self.register_buffer("places", waves())
        self.embedding, self.positions = nn.Embedding(vocabulary, WIDTH), nn.Embedding(POSITIONS, WIDTH)
        self.replacing, self.adding = _adapter(state), _adapter(state)
        self.operation, self.direct = nn.Linear(state, OPINIONS), nn.Linear(state, REST)
        self.layers, self.norm = nn.ModuleList(DecoderLayer() for _ in range(LAYERS)), nn.LayerNorm(WIDTH)
        self.projection = nn.Linear(WIDTH, vocabulary)

    def memory(self, ids: Tensor, at: Tensor, states: Tensor) -> Tensor:
        """`cgec_ls.correct.memory` explains the parts, and works them out without PyTorch."""
        code, logits = self.codes[ids], self.operation(states).float()
        operations, missing = logits[..., :-1].log_softmax(-1), _earlier(functional.logsigmoid(logits[..., -1:]), at)
        replaced = operations[..., Operation.REPLACE, None]
        new = torch.lerp(
            _earlier(self.adding(states), at).float(), self.replacing(states).float(), (replaced - missing).sigmoid()
        )
        kept, short = code * (1 - replaced.exp()) * (1 - 0.5 * missing.exp()), code[..., :SHORT]
        copying = kept, _earlier(short, at), self.places[at], _earlier(short, at, 2)
        return torch.cat([*copying, new, operations + SHIFT, missing + SHIFT, self.direct(states)], -1)

    def forward(self, ids: Tensor, at: Tensor, of: Tensor, memory: Tensor, memory_of: Tensor) -> list[Tensor]:
        """The last states, then each layer's scores over the source."""
        own = attention_mask((of[:, :, None] == of[:, None, :]).tril())
        cross = attention_mask(of[:, :, None] == memory_of[:, None, :])
        x, attended = self.embedding(ids) + self.positions(at), []
        for layer in self.layers:
            x, scores = layer(x, own, memory, cross)
            attended.append(scores)
        return [self.norm(x), *attended]

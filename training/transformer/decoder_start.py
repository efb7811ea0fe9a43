"""A new decoder's weights: it copies from the first step, and knows the tagger's replacements."""

import torch
from torch import Tensor

from cgec_ls.model.rewriter.memory import CODE, MEANING, PLACE, SHORT

from .decoder import HEADS, WIDTH, Decoder, DecoderLayer, waves
from .network import Network

_HEAD = WIDTH // HEADS
_MEANING_IN_MEMORY = CODE + 2 * SHORT + PLACE


@torch.no_grad()
def start_decoder(network: Network) -> None:
    decoder, table = network.decoder, network.embedding.weight
    meanings, strengths, directions = _components(table - table.mean(0))
    decoder.embedding.weight.copy_(torch.cat([decoder.codes, meanings, torch.zeros(len(table), PLACE)], 1))
    decoder.positions.weight.zero_()[:, -PLACE:] = waves()
    # Tokens are numbered by frequency. Rare ones are seldom written anew, but are copied as surely as any.
    bias = -0.8 * torch.arange(1, len(table) + 1).log()
    decoder.projection.weight.copy_(decoder.embedding.weight)[:, :CODE] *= 0.7 * (1 - bias / 9)[:, None]
    decoder.projection.bias.copy_(bias)
    decoder.norm.weight.fill_(0.06)
    decoder.operation.load_state_dict(network.operation.state_dict())
    for adapter, head in ((decoder.replacing, network.replace), (decoder.adding, network.add)):
        adapter[:3].load_state_dict(head.state_dict())
        adapter.get_parameter("3.weight").copy_(0.25 * directions * (strengths / strengths.mean())[:, None])
    _wire_to_copy(decoder)


def _components(table: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The first principal components, with zeros for any that a narrow table lacks."""
    u, s, vt = torch.linalg.svd(torch.nn.functional.pad(table, (0, MEANING, 0, MEANING)), full_matrices=False)
    return u[: len(table), :MEANING] * len(table) ** 0.5, s[:MEANING], vt[:MEANING, : table.shape[1]]


def _wire_to_copy(decoder: Decoder) -> None:
    layers, identity = [m for m in decoder.layers if isinstance(m, DecoderLayer)], torch.eye(WIDTH)
    for layer in layers:
        for linear in (layer.out, layer.cross_out, layer.down):
            linear.weight.mul_(0.5)
            linear.bias.zero_()
        layer.q.weight.mul_(0.3)
        layer.kv.weight[:WIDTH].mul_(0.3)
        # These heads look where the last written token stands in the source, near the same position.
        for head in range(HEADS if layer is layers[-1] else 2):
            rows = slice(head * _HEAD, (head + 1) * _HEAD)
            layer.q.weight[rows] += 1.3 * torch.cat([identity[:SHORT], identity[-PLACE:]])
            layer.kv.weight[rows, CODE : CODE + _HEAD] += 1.3 * torch.eye(_HEAD)
    # The last layer carries that place's code, and the meaning of its replacement, into the residual stream.
    values, out = layers[-1].kv.weight[WIDTH:], layers[-1].cross_out.weight
    for first, source, size, strength in ((0, 0, CODE, 8), (CODE, _MEANING_IN_MEMORY, MEANING, 3)):
        values[first : first + size].mul_(0.2)[:, source : source + size] += torch.eye(size)
        out[first : first + size, first : first + size] += strength * torch.eye(size)

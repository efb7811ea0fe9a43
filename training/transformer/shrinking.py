"""A narrower, shallower student, cut from its teacher's strongest weights."""

from dataclasses import replace

import torch
from torch import Tensor

from .network import HEAD_WIDTH, Network


def _strongest(strength: Tensor, count: int) -> Tensor:
    return strength.topk(count).indices.sort().values


def _cut_layer(layer: dict[str, Tensor], channels: Tensor, ffn: int) -> dict[str, Tensor]:
    """Whole attention heads and feed-forward neurons are kept or dropped."""
    full = len(layer["out.bias"])
    neurons = _strongest(layer["up.weight"].norm(dim=1) * layer["down.weight"].norm(dim=0), ffn)
    strength = layer["out.weight"].square().sum(0).view(-1, HEAD_WIDTH).sum(1)
    heads = _strongest(strength, len(channels) // HEAD_WIDTH)
    attended = (heads[:, None] * HEAD_WIDTH + torch.arange(HEAD_WIDTH)).flatten()
    rows = {"up": neurons, "qkv": torch.cat([attended + i * full for i in range(3)])}
    columns = {"down": neurons, "out": attended}
    cut = {}
    for name, value in layer.items():
        module = name.split(".")[0]
        kept = value[rows.get(module, channels)]
        cut[name] = kept[:, columns.get(module, channels)] if kept.dim() == 2 else kept
    return cut


@torch.no_grad()
def shrunk(teacher: Network, width: int, depth: int) -> Network:
    shape, old = teacher.shape, teacher.state_dict()
    student = Network(replace(shape, width=width, ffn=shape.ffn * width // shape.width, encoder=depth))
    gains = torch.stack([value for name, value in teacher.encoder.state_dict().items() if name.endswith("norm.weight")])
    channels, state = _strongest(gains.abs().mean(0), width), {}
    for name, value in student.state_dict().items():
        if not name.startswith("encoder.layers."):
            state[name] = old[name]
            for axis, size in enumerate(value.shape):
                if size != old[name].shape[axis]:
                    state[name] = state[name].index_select(axis, channels)
    spread = torch.linspace(0, shape.encoder - 1, depth).round().int().tolist()
    for ours, theirs in enumerate(spread):
        cut = _cut_layer(teacher.encoder.layers[theirs].state_dict(), channels, student.shape.ffn)
        state |= {f"encoder.layers.{ours}.{name}": value for name, value in cut.items()}
    student.load_state_dict(state)
    return student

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
    rows, columns = {"up": neurons}, {"down": neurons}
    for out, inputs in (("out", {"qkv": 3}), ("cross_out", {"cross_q": 1, "cross_kv": 2})):
        if f"{out}.weight" in layer:
            strength = layer[f"{out}.weight"].square().sum(0).view(-1, HEAD_WIDTH).sum(1)
            heads = _strongest(strength, len(channels) // HEAD_WIDTH)
            columns[out] = kept = (heads[:, None] * HEAD_WIDTH + torch.arange(HEAD_WIDTH)).flatten()
            rows |= {name: torch.cat([kept + i * full for i in range(n)]) for name, n in inputs.items()}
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
    gains = torch.stack([value for name, value in old.items() if name.endswith("norm.weight")])
    channels, state = _strongest(gains.abs().mean(0), width), {}
    for name, value in student.state_dict().items():
        if ".layers." not in name:
            state[name] = old[name]
            for axis, size in enumerate(value.shape):
                if size != old[name].shape[axis]:
                    state[name] = state[name].index_select(axis, channels)
    spread = torch.linspace(0, shape.encoder - 1, depth).round().int().tolist()
    for stack, chosen in (("encoder", spread), ("decoder", range(shape.decoder))):
        for ours, theirs in enumerate(chosen):
            layer = teacher.get_submodule(f"{stack}.layers.{theirs}").state_dict()
            cut = _cut_layer(layer, channels, student.shape.ffn)
            state |= {f"{stack}.layers.{ours}.{name}": value for name, value in cut.items()}
    student.load_state_dict(state)
    return student

"""What a step minimises: the labels' cross-entropy and, with a teacher, the distance from it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from cgec_ls.correct.tokens import PAD

from .batches import Batch
from .network import Network

TEACHER_SHARE = 0.8


def predict(network: Network, batch: Batch) -> tuple[dict[str, Tensor], list[Tensor]]:
    """The logits for each kind of label in the batch, and the encoder's states."""
    states = network.encode(batch["source"], batch["source_at"], batch["source_of"])
    last, logits = states[-1], {}
    if network.shape.phrases:
        logits["operation"], add = network.operation(last).split((4, 1), -1)
        logits["add"] = functional.pad(add, (1, 0))
        logits["replaced"] = network.replacements(last.flatten(0, 1)[batch["replaced_at"]])
        logits["added"] = network.phrase(network.add(last.flatten(0, 1)[batch["added_at"]]))
    if network.shape.decoder:
        target = batch["target"], batch["target_at"], batch["target_of"]
        logits["next"] = network.next_tokens(network.decode(*target, last, batch["source_of"]))
    return logits, states


class Objective(nn.Module):
    """The loss for each token, by kind of label."""

    def __init__(self, network: Network, teacher: Network | None = None, smoothing: float = 0.0) -> None:
        super().__init__()
        self.network, self.smoothing = network, smoothing
        self.teacher = teacher.requires_grad_(False) if teacher else None
        if teacher:
            self.bridge = nn.Linear(network.shape.width, teacher.shape.width)

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        real = batch["source"] != PAD
        (logits, states), losses = predict(self.network, batch), {}
        taught: dict[str, Tensor] = {}
        if self.teacher:
            with torch.no_grad():
                taught, teacher_states = predict(self.teacher.eval(), batch)
            gap = self.bridge(states[-1]).float() - teacher_states[-1].float()
            losses["states"] = 0.5 * (gap.square().mean(-1) * real).sum()
        for name, values in logits.items():
            flat, labels = values.flatten(0, -2).float(), batch[name].flatten()
            smoothing = self.smoothing if name == "next" else 0.0
            loss = functional.cross_entropy(flat, labels, reduction="sum", ignore_index=-1, label_smoothing=smoothing)
            if name in taught:
                wanted = taught[name].flatten(0, -2).float().softmax(-1)
                soft = functional.cross_entropy(flat, wanted, reduction="none") * (labels >= 0)
                loss = (1 - TEACHER_SHARE) * loss + TEACHER_SHARE * soft.sum()
            losses[name] = loss
        return {name: loss / real.sum() for name, loss in losses.items()}

"""What a step minimises: the labels' cross-entropy and, with a teacher, the distance from it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from cgec_ls.model.symbols import PAD

from .batches import UNLABELLED, Batch
from .network import Network

TEACHER_SHARE = 0.8
# Two of the decoder's attention heads are told where to look, which teaches it to copy far sooner.
GUIDES = {"looks_at": 0.3, "goes_on_at": 0.15}


def predict(network: Network, batch: Batch) -> tuple[dict[str, Tensor], Tensor]:
    """For each kind of label, the logits at the places that have one; and the encoder's states."""
    labelled = {name: values != UNLABELLED for name, values in batch.items()}
    states = network.encode(batch["source"], batch["source_at"], batch["source_of"])
    operation, add = network.operation(states[labelled["operation"]]).split((4, 1), -1)
    memory = network.decoder.memory(batch["source"], batch["source_at"], states)
    written, *attended = network.decoder(
        batch["target"], batch["target_at"], batch["target_of"], memory, batch["source_of"]
    )
    logits = {
        "operation": operation,
        "add": functional.pad(add, (1, 0)),
        "replaced": network.replacements(states[labelled["replaced"]]),
        "added": network.phrase(network.add(states[labelled["added"]])),
        "next": network.decoder.projection(written[labelled["next"]]),
        "looks_at": attended[-1][labelled["looks_at"]],
        "goes_on_at": attended[-2][labelled["goes_on_at"]],
    }
    return logits, states


class Objective(nn.Module):
    """The loss for each token, by kind of label."""

    def __init__(self, network: Network, teacher: Network | None = None) -> None:
        super().__init__()
        self.network = network
        self.teacher = teacher.requires_grad_(False) if teacher else None
        if teacher:
            self.bridge = nn.Linear(network.shape.width, teacher.shape.width)

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        real = batch["source"] != PAD
        (logits, states), losses = predict(self.network, batch), {}
        taught: dict[str, Tensor] = {}
        if self.teacher:
            with torch.no_grad():
                taught, teacher_states = predict(self.teacher, batch)
            gap = self.bridge(states).float() - teacher_states.float()
            losses["states"] = 0.5 * gap[real].square().mean(-1).sum()
        for name, values in logits.items():
            loss = functional.cross_entropy(values.float(), batch[name][batch[name] != UNLABELLED], reduction="sum")
            if name in taught:
                soft = functional.cross_entropy(values.float(), taught[name].float().softmax(-1), reduction="sum")
                loss = (1 - TEACHER_SHARE) * loss + TEACHER_SHARE * soft
            losses[name] = GUIDES.get(name, 1) * loss
        return {name: loss / real.sum() for name, loss in losses.items()}

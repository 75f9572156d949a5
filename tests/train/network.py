"""The verifier's network, as kernels/evidence/network.h runs it, and what it is trained to do."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import PLACE_INPUTS, PLACES, SHAPE_INPUTS

UNITS, SCREEN_UNITS, HEAD_UNITS = 32, 8, 48
CHROMA = slice(20, 35)  # The inputs whose sign means nothing.
GATES = 8  # The first of the outputs that give the offsets.
# Of each loss, beside that of the log odds of a real shape.
EXACT_WEIGHT, NEAR_WEIGHT, SCREEN_WEIGHT, OFFSET_WEIGHT, RANK_WEIGHT = 0.5, 0.3, 0.3, 0.2, 0.6


def pooled(places: Tensor, whole: Tensor) -> Tensor:
    variance, mean = torch.var_mean(places, 1, unbiased=False)
    return torch.cat([mean, places.amax(1), (variance + 1e-3).sqrt(), whole], 1)


class Verifier(nn.Module):
    """It learns best from inputs about their means. The file holds weights for the inputs as they come."""

    def __init__(self, strips: Tensor) -> None:
        super().__init__()
        self.usual = nn.Parameter(strips[:, -SHAPE_INPUTS:].float().mean(0).cpu(), requires_grad=False)
        self.first = nn.Linear(PLACE_INPUTS, UNITS)
        self.screen = nn.Linear(3 * UNITS + SHAPE_INPUTS, SCREEN_UNITS)
        self.second = nn.Linear(2 * UNITS, UNITS)
        self.third = nn.Linear(2 * UNITS, UNITS)
        self.head = nn.Linear(3 * UNITS + SHAPE_INPUTS, HEAD_UNITS)
        self.outputs = nn.Linear(HEAD_UNITS, GATES + UNITS)

    def forward(self, strips: Tensor) -> dict[str, Tensor]:
        inputs = strips[:, :-SHAPE_INPUTS].reshape(-1, PLACE_INPUTS, PLACES).transpose(1, 2).contiguous()
        if self.training:
            inputs[:, :, CHROMA] *= torch.randint(2, (len(inputs), 1, 1), device=inputs.device) * 2 - 1
        whole = strips[:, -SHAPE_INPUTS:] - self.usual
        places = self.first(inputs).relu()
        screen = self.screen(pooled(places, whole)).amin(1)
        for layer, distance in ((self.second, 1), (self.third, 3)):
            places = places + layer(torch.cat([places, places.roll(distance, 1) + places.roll(-distance, 1)], 2)).relu()
        outputs = self.outputs(self.head(pooled(places, whole)).relu())
        offsets = (outputs[:, None, GATES:] * places).sum(2)
        return {"screen": screen, "real": outputs[:, 0], "exact": outputs[:, 1], "near": outputs[:, 2],
                "offsets": offsets}

    def bias_for_usual(self, layer: nn.Module, weights: Tensor) -> Tensor | float:
        return self.usual @ weights[-SHAPE_INPUTS:] if layer in (self.screen, self.head) else 0

    def load(self, path: Path) -> None:
        rows = iter(path.read_text().splitlines()[1:])
        for layer in self.children():
            values = torch.tensor([[float(word.rstrip("F,")) for word in next(rows).split()]
                                   for _ in range(layer.in_features + 1)])
            weights, biases = values[:-1], values[-1]
            layer.load_state_dict({"weight": weights.T, "bias": biases + self.bias_for_usual(layer, weights)})

    def save(self, path: Path) -> None:
        with path.open("w") as file:
            file.write("// The weights of kernels/evidence/network.h. Written by ./dev train.\n")
            for layer in self.children():
                weights = layer.weight.T
                for row in [*weights.tolist(), (layer.bias - self.bias_for_usual(layer, weights)).tolist()]:
                    file.write(" ".join(f"{value:.4f}F," for value in row) + "\n")


def cross_entropy(log_odds: Tensor, truth: Tensor, labelled: Tensor) -> Tensor:
    """Bounded where a real outline may lack its label, so that a sure one is not unlearnt."""
    unlabelled = -torch.log1p(-labelled.clamp(max=0.99) * log_odds.sigmoid()) / labelled
    if_false = torch.where(labelled < 1, unlabelled, functional.softplus(log_odds))
    return truth * functional.softplus(-log_odds) + (1 - truth) * if_false


def loss_of(verifier: Verifier, batch: dict[str, Tensor]) -> Tensor:
    answer = verifier(batch["strip"].float())

    def wrongness(output: str, truth: str) -> Tensor:
        return cross_entropy(answer[output], batch[truth], batch["labelled"])

    misplacement = functional.smooth_l1_loss(answer["offsets"], batch["offsets"].float(), reduction="none", beta=0.3)
    losses = wrongness("real", "real") + NEAR_WEIGHT * wrongness("near", "near") + \
        SCREEN_WEIGHT * wrongness("screen", "near")
    # The labels of photos are too rough to say what is exact.
    losses += batch["is_drawn"] * (EXACT_WEIGHT * wrongness("exact", "exact") +
                                   OFFSET_WEIGHT * batch["near"] * misplacement.mean(1).log1p())
    return (batch["weight"] * losses).mean()


def rank_loss_of(verifier: Verifier, strips: Tensor, rivals: Tensor, leads: Tensor) -> Tensor:
    own, other = verifier(torch.cat([strips, rivals]).float())["exact"].chunk(2)
    return RANK_WEIGHT * functional.binary_cross_entropy_with_logits(own - other, leads.sigmoid())

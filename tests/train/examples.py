"""Turns scenes into examples: the detector proposes, and the true outlines say what the verifier should answer."""

import subprocess
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from canvas import Array, Random, unit_circle
from scenes import Scene

# As in kernels/evidence/shared.h and verify.cl.
PLACES, PLACE_INPUTS, SHAPE_INPUTS = 32, 36, 16
IS_ROUGH = -4
OFFSET_UNIT = 0.02

# Errors are mean distances from a true outline, as shares of the size. Beyond the outline's own roughness, a fit is
# exact within a few tenths of a pixel, and stays real over a range of errors, less and less so. Up to NEAR_ERROR the
# verifier should point the way.
EXACT_ERROR, EXACT_PIXELS = 0.008, 0.25
REAL_ERRORS = (0.03, 0.11)
NEAR_ERROR = 0.22
# It is also less and less real the more it lags behind the best fit of that outline.
LAGS = (0.005, 0.085)
# The odds that a fit goes before its rival are the ratio of their errors, from this many pixels on, to this power.
MIN_RANKED_PIXELS, LEAD_SLOPE = 0.05, 4
# An outline with less in view is doubtful, or none.
SURE_VISIBLE, MIN_VISIBLE = 0.36, 0.27
# Of the pictures, these are given as maps of their edges.
EDGE_MAP_SHARE = 0.06
# A picture gives about so many examples of either sort.
MAX_NEAR, MAX_OTHERS = 140, 70
# A false fit that the present weights give this chance is always kept.
HARD_CHANCE = 0.15

EXAMPLE = np.dtype([
    ("strip", np.float16, PLACE_INPUTS * PLACES + SHAPE_INPUTS),
    ("offsets", np.float16, PLACES),
    ("real", np.float32),
    ("exact", np.float32),
    ("near", np.float32),
    # How much better it is than its rival, in log odds. That is another fit of the same outline, so many examples on.
    ("lead", np.float32),
    ("rival", np.int64),
    ("is_drawn", np.float32),
    ("weight", np.float32),
    # The chance that it would have a label if it were real.
    ("labelled", np.float32),
])
Examples = NDArray[np.void]


class Proposer:
    """Talks to houghscope-strips."""

    def __init__(self, program: Path) -> None:
        self._process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def __call__(self, rng: Random, pixels: NDArray[np.uint8], wants_lines: bool) -> tuple[Array, Array]:
        """The rows and strips that strips.cpp describes, mostly at the default parameters."""
        blur = rng.choice([5] * 16 + [1, 3, 7, 11])
        if rng.random() < EDGE_MAP_SHARE:
            pixels, blur = np.asarray(cv2.Canny(pixels, 60, 150, L2gradient=True), np.uint8)[..., None], 0
        settings = [blur, rng.choice([25] * 5 + [10]), wants_lines]
        send, receive = self._process.stdin, self._process.stdout
        assert send and receive
        height, width, channels = pixels.shape
        send.write(np.array([width, height, channels, *settings], np.int32).tobytes() + pixels.tobytes())
        send.flush()
        count = int(np.frombuffer(receive.read(4), np.int32)[0])
        fits, strips = (np.frombuffer(receive.read(4 * count * columns), np.float32).reshape(count, columns)
                        for columns in (6, PLACE_INPUTS * PLACES + SHAPE_INPUTS))
        order = np.lexsort(fits.view(np.int32).T)
        return fits[order], strips[order]


def answers(scene: Scene, fits: Array, is_rough: NDArray[np.bool_]) -> tuple[Examples, NDArray[np.int64]]:
    """All but the strips and the rivals, and the nearest outline to each or -1. A doubtful example has no weight."""
    examples = np.zeros(len(fits), EXAMPLE)
    examples["weight"] = 1
    radius, oval_x, oval_y = fits[:, 2:5].T
    matrices = np.array([[radius + oval_x, oval_y], [oval_y, radius - oval_x]]).transpose(2, 0, 1)
    sizes = np.sqrt(np.abs(np.linalg.det(matrices)))
    rays = unit_circle(PLACES) @ matrices
    examples["is_drawn"] = not scene.is_photo
    # People label the large things in a photo, and leave the small ones out.
    examples["labelled"] = scene.labelled / (1 + scene.is_photo * (0.04 * max(scene.pixels.shape) / sizes)**2)
    errors = np.full(len(fits), NEAR_ERROR)
    owners = np.full(len(fits), -1)
    for owner, outline in enumerate(scene.outlines):
        in_view = outline.visible.mean()
        inverse = np.linalg.inv(outline.matrix)
        size = np.sqrt(np.linalg.det(outline.matrix))
        starts = (fits[:, :2] - outline.centre) @ inverse
        close = np.flatnonzero(((starts**2).sum(1) < 0.3) & (np.abs(np.log(sizes / size)) < 0.4))
        if in_view < MIN_VISIBLE or not len(close):
            continue
        # Where each ray leaves the outline, in the frame where that is the unit circle.
        start, ray = starts[close, None], rays[close] @ inverse
        square, along = (ray**2).sum(2), (start * ray).sum(2)
        offsets = (np.sqrt(along**2 + square * (1 - (start**2).sum(2))) - along) / square - 1
        error = np.abs(offsets).mean(1)
        is_nearer = error < errors[close]
        close, error, offsets = close[is_nearer], error[is_nearer], offsets[is_nearer]
        errors[close], owners[close] = error, owner
        examples["lead"][close] = -LEAD_SLOPE * np.log(error + outline.roughness + MIN_RANKED_PIXELS / size)
        pixel = EXACT_PIXELS * (1 + 0.5 * scene.blur) / size
        excess = np.maximum(error - outline.roughness - pixel / 2, 0)
        examples["exact"][close] = np.exp(-excess / (EXACT_ERROR + pixel + outline.roughness))
        # A side of a stroke is real too. Blur pushes the sides apart.
        to_side = np.abs(np.abs(offsets.mean(1)) - np.hypot(outline.width / 2, 1.2) / size) + offsets.std(1)
        to_real = np.minimum(excess, to_side) if outline.width else excess
        examples["real"][close] = np.interp(to_real, REAL_ERRORS, (1, 0))
        examples["near"][close] = np.maximum(np.clip(4 * (1 - error / NEAR_ERROR), 0, 1), examples["real"][close])
        if not scene.is_photo:
            examples["real"][close] *= np.interp(to_real - to_real[~is_rough[close]].min(initial=1), LAGS, (1, 0))
        examples["offsets"][close] = offsets / OFFSET_UNIT
        examples["weight"][close] = not outline.is_doubtful and in_view >= SURE_VISIBLE
    return examples, owners


def add_rivals(rng: Random, examples: Examples, owners: NDArray[np.int64]) -> None:
    """The competition must put the better of two fits first."""
    leads = examples["lead"].copy()
    for owner in np.unique(owners[owners >= 0]):
        fits = rng.permutation(np.flatnonzero(owners == owner))
        rivals = np.roll(fits, 1)
        examples["rival"][fits], examples["lead"][fits] = rivals - fits, leads[fits] - leads[rivals]


def examples_of(rng: Random, scene: Scene, propose: Proposer) -> Examples:
    fits, strips = propose(rng, scene.pixels, False)
    examples, owners = answers(scene, fits, strips[:, IS_ROUGH] != 0)
    is_near = examples["near"] > 0
    # Most fits are plainly false. Those that the present weights like are kept more often, and weigh less for it.
    chance = np.where(is_near, 0, 1 / (1 + np.exp(-np.clip(fits[:, 5], -30, 30))))
    liking = 0.02 + np.sqrt(chance)
    kept = np.clip(MAX_OTHERS * liking / max(liking.sum(), 1), chance > HARD_CHANCE, 1)
    examples["weight"] /= np.where(is_near, 1, kept)
    # A crowd teaches little more than a few of its members do.
    kept[is_near] = MAX_NEAR / max(is_near.sum(), MAX_NEAR)
    chosen = (rng.random(len(fits)) < kept) & (examples["weight"] > 0)
    examples = examples[chosen]
    examples["strip"] = strips[chosen]
    competes = (strips[chosen, IS_ROUGH] == 0) & (examples["real"] > 0) & (not scene.is_photo)
    add_rivals(rng, examples, np.where(competes, owners[chosen], -1))
    return examples

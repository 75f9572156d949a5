"""Scenes and examples for the verifier of straight outlines. Their truth is a mask of where lines run."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from canvas import Array, Canvas, Random, log_uniform
from decoys import EVERYWHERE, strokes, text
from examples import EXAMPLE, Examples, Proposer
from grounds import bent_photo, colour, ground, noise
from scenes import add_things, photographed

Mask = NDArray[np.uint8]
Points = NDArray[np.complex128]
# A line is false, and real, with these shares of its support on the mask.
REAL_SHARES = (0.4, 0.75)
# The mask reaches so many pixels beyond an edge.
MARGIN = 2.5
MAX_EXAMPLES = 40


def fixed_point(points: Points) -> list[NDArray[np.int32]]:
    return [(16 * np.stack([points.real, points.imag], 1)).astype(np.int32)]


class LineScene:
    def __init__(self, rng: Random, canvas: Canvas) -> None:
        self.rng, self.canvas = rng, canvas
        self.truth: Mask = np.zeros(canvas.size[::-1], np.uint8)

    def anywhere(self) -> complex:
        return complex(*self.rng.uniform(0.1, 0.9, 2) * self.canvas.size)

    def direction(self) -> complex:
        tilt = self.rng.choice([0, 0, self.rng.normal(0, 0.02), *self.rng.uniform(0, 7, 2)])
        return complex(1j**self.rng.integers(4) * np.exp(1j * tilt))

    def course(self, start: complex, end: complex) -> Points:
        """Real lines sag and waver a little."""
        share = np.linspace(0, 1, max(int(abs(end - start) / 10), 2))
        sag = self.rng.choice([0, 0, 0, self.rng.normal(0, 0.02)]) * share * (1 - share)
        waver = self.rng.normal(0, self.rng.choice([0, 0, 0.5]), len(share)) / abs(end - start)
        return np.asarray(start + (end - start) * (share + 1j * (sag + waver)), np.complex128)

    def mark(self, points: Points, width: float) -> None:
        cv2.polylines(self.truth, fixed_point(points), False, [1], round(width + 2 * MARGIN), cv2.LINE_8, 4)

    def paint(self, mask: Mask, fill: Array) -> None:
        strength = self.rng.choice([1, log_uniform(self.rng, 0.1, 1)])
        self.canvas.paint(EVERYWHERE, np.asarray(mask * (strength / 255), np.float32), fill)

    def family(self) -> Iterator[Points]:
        """One rule, a few at random, a stave or a grid."""
        rng, length = self.rng, log_uniform(self.rng, 50, 1.5 * self.canvas.size[0])
        start, along, pitch = self.anywhere(), self.direction(), log_uniform(rng, 5, 70)
        layout, count = rng.integers(3), int(log_uniform(rng, 1, 16))
        for index in range(count):
            if layout == 0:
                start, along = self.anywhere(), self.direction()
            for way in [along, 1j * along][:1 + (layout == 2)]:
                middle = start + 1j * way * pitch * (index - count / 2) * (layout > 0)
                yield self.course(middle - way * length / 2, middle + way * length / 2)

    def rules(self) -> None:
        rng, mask = self.rng, np.zeros_like(self.truth)
        width, period = int(log_uniform(rng, 1, 10)), log_uniform(rng, 4, 50) if rng.random() < 0.35 else 0
        inked = rng.uniform(0.05, 0.7)
        for points in self.family():
            self.mark(points, width)
            way = (points[-1] - points[0]) / abs(points[-1] - points[0])
            dashes = [points[0] + way * np.array([at, at + inked * period])
                      for at in np.arange(0, abs(points[-1] - points[0]), period + width)]
            for part in dashes if period else [points]:
                cv2.polylines(mask, fixed_point(part), False, [255], width, cv2.LINE_AA, 4)
        if rng.random() < 0.2:  # Worn, or flickering.
            wear = noise(rng, self.canvas.size, log_uniform(rng, 1, 10))
            mask = np.asarray(mask * np.clip(0.7 + 0.35 * wear, 0, 1), np.uint8)
        self.paint(mask, colour(rng))

    def slabs(self) -> None:
        """A page, a horizon, windows or a chessboard."""
        rng, mask = self.rng, np.zeros_like(self.truth)
        start, along = self.anywhere(), self.direction() * log_uniform(rng, 25, 2 * self.canvas.size[0])
        across = along * 1j * rng.uniform(0.4, 1.5) * np.exp(1j * rng.choice([0, rng.normal(0, 0.3)]))
        side = int(np.clip(rng.uniform(0, 1.2) * self.canvas.size[0] / abs(along), 1, 8))
        is_chequered = rng.random() < 0.4
        for row, column in np.ndindex(side, side):
            if is_chequered and (row + column) % 2:
                continue
            corners = start + (row - side / 2) * across + (column - side / 2) * along + \
                (1 if is_chequered else 0.75) * np.array([0, along, along + across, across, 0])
            outline = np.concatenate([self.course(one, other) for one, other in zip(corners, corners[1:])])
            cv2.fillPoly(mask, fixed_point(outline), [255], cv2.LINE_AA, 4)
            self.mark(outline, 1)
        self.paint(mask, ground(rng, self.canvas.size, rng.random() < 0.3, False))

    def horizon(self) -> None:
        """Or a band, right across the picture. The other side may differ in texture alone."""
        rng, mask = self.rng, np.zeros_like(self.truth)
        start, along = self.anywhere(), 2 * self.canvas.size[0] * self.direction()
        across = 1j * along * rng.choice([1, 1, rng.uniform(8, 60) / abs(along)])
        sides = [self.course(middle - along, middle + along) for middle in (start, start + across)]
        cv2.fillPoly(mask, fixed_point(np.concatenate([sides[0], sides[1][::-1]])), [255], cv2.LINE_AA, 4)
        for side in sides:
            self.mark(side, 2)
        fill = ground(rng, self.canvas.size, rng.random() < 0.4, False)
        if rng.random() < 0.3:
            fill += self.canvas.pixels.mean((0, 1)) - fill.mean((0, 1)) + rng.normal(0, 15)
        self.paint(mask, fill)

    def writing(self) -> None:
        ink = text(self.rng, self.canvas, int(log_uniform(self.rng, 1, 14)))
        self.truth |= np.asarray(cv2.dilate(np.asarray(ink > 0.3, np.uint8), np.ones((7, 7), np.uint8)), np.uint8)


def drawn_lines(rng: Random, photos: list[Path]) -> tuple[NDArray[np.uint8], Mask]:
    width = int(rng.uniform(300, 720))
    size = (width, int(width * rng.uniform(0.55, 0.9)))
    is_smooth = rng.random() < 0.25
    if is_smooth:  # A sky or a wall, which compression cuts into bands.
        ramp = np.linspace(0, rng.uniform(0.1, 1), size[1])[:, None] + rng.choice([0.01, 0.1]) * noise(rng, size, 120)
        top = colour(rng)
        canvas = Canvas(np.asarray(top + ramp[..., None] * (colour(rng) - top), np.float32))
    elif photos and rng.random() < 0.35:
        canvas = Canvas(bent_photo(rng, size, photos))
    else:
        canvas = Canvas(ground(rng, size, rng.random() < 0.5, False))
    scene = LineScene(rng, canvas)
    for add, chance in ((scene.horizon, 0.9 if is_smooth else 0.4), (scene.slabs, 0.3),
                        (scene.rules, 0.3 if is_smooth else 0.6), (scene.writing, 0.08)):
        if rng.random() < chance:
            add()
    if rng.random() < 0.15:
        strokes(rng, canvas, int(log_uniform(rng, 1, 10)), may_be_straight=False)
    if rng.random() < 0.3:
        add_things(rng, canvas, may_be_ruled=False)
    blur = rng.choice([0, 0 if is_smooth else log_uniform(rng, 0.4, 1.5), log_uniform(rng, 0.4, 3)])
    pixels = photographed(rng, canvas.pixels, blur, 0.1 if is_smooth else rng.choice([0, 0.2, 0.6, 0.6]))
    if is_smooth:
        file = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(18, 65))])[1]
        pixels = np.asarray(cv2.imdecode(file, cv2.IMREAD_UNCHANGED), np.uint8).reshape(pixels.shape)
    return pixels, scene.truth


def photo_lines(rng: Random, path: Path) -> tuple[NDArray[np.uint8], Mask]:
    """Its labels are x1,y1,x2,y2 in the CSV beside it."""
    photo = cv2.imread(str(path))
    size = (photo.shape[1], photo.shape[0])
    angle = rng.choice([0, rng.uniform(-30, 30)])
    turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), angle, rng.uniform(1, 1.8))
    truth = np.zeros(size[::-1], np.uint8)
    for x1, y1, x2, y2 in np.loadtxt(path.with_suffix(".csv"), delimiter=",", skiprows=1, ndmin=2):
        cv2.line(truth, (round(x1), round(y1)), (round(x2), round(y2)), [1], round(2 * MARGIN + 1))
    pixels = np.asarray(cv2.warpAffine(photo, turn, size, borderMode=cv2.BORDER_REFLECT), np.float32)
    truth = np.asarray(cv2.warpAffine(truth, turn, size, borderMode=cv2.BORDER_REFLECT), np.uint8)
    return photographed(rng, pixels, 0, 0.3), truth


def line_examples(rng: Random, pixels: NDArray[np.uint8], truth: Mask, labelled: float, propose: Proposer) -> Examples:
    rows, strips = propose(rng, pixels, True)
    sections = np.unpackbits(rows[:, 4:].copy().view(np.uint8), axis=1, bitorder="little")
    places = rows[:, None, :2] + ((np.arange(64) + 0.5) / 64)[:, None] * (rows[:, None, 2:4] - rows[:, None, :2])
    x, y = np.rint(np.clip(places, 0, np.array(truth.shape[::-1]) - 1)).astype(int).transpose(2, 0, 1)
    examples = np.zeros(len(rows), EXAMPLE)
    on_mask = (truth[y, x] * sections).sum(1) / sections.sum(1)
    examples["real"] = examples["near"] = np.interp(on_mask, REAL_SHARES, (0, 1))
    examples["strip"], examples["weight"], examples["labelled"] = strips, 1, labelled
    return np.asarray(rng.permutation(examples)[:MAX_EXAMPLES])

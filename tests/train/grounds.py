"""Backgrounds and textures. Nothing in them counts as round."""

from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from canvas import Array, Random, log_uniform

Size = tuple[int, int]


def colour(rng: Random) -> Array:
    saturation = rng.choice([0, 0.15, 0.5, 1.0]) * rng.random()
    return np.asarray((1 - saturation) * rng.uniform(5, 250) + saturation * rng.uniform(0, 255, 3), np.float32)


def noise(rng: Random, size: Size, grain: float, stretch: float = 1) -> Array:
    """Smooth, of deviation 1, with features of about `grain` pixels, and `stretch` times that in x."""
    step = max(grain / 1.5, 1)
    cells = rng.standard_normal((int(size[1] / step) + 6, int(size[0] / step / stretch) + 6), np.float32)
    cells = cv2.GaussianBlur(cells, (0, 0), grain / step)
    field = cv2.resize(cells / cells.std(), None, fx=step * stretch, fy=step, interpolation=cv2.INTER_CUBIC)
    return np.asarray(field[:size[1], :size[0]], np.float32)


def fractal(rng: Random, size: Size) -> Array:
    finest, slope = log_uniform(rng, 0.4, 4), rng.uniform(-0.4, 0.9)
    total = np.sum([noise(rng, size, finest * 2.5**octave) * 2.5**(slope * octave) for octave in range(4)], 0)
    return np.asarray(total / total.std(), np.float32)


def grain(rng: Random, size: Size) -> Array:
    return noise(rng, size, log_uniform(rng, 0.5, 10))


def turned(rng: Random, size: Size, make: Callable[[Size], Array]) -> Array:
    side = int(np.hypot(*size)) + 2
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.choice([0, 90, rng.uniform(0, 180)]), 1)
    turn[:, 2] -= (side - size[0]) / 2, (side - size[1]) / 2
    return np.asarray(cv2.warpAffine(make((side, side)), turn, size), np.float32)


def streaks(rng: Random, size: Size) -> Array:
    return turned(rng, size, lambda square: noise(rng, square, log_uniform(rng, 0.5, 3), log_uniform(rng, 3, 30)))


def blotches(rng: Random, size: Size) -> Array:
    field = noise(rng, size, log_uniform(rng, 1.5, 14), log_uniform(rng, 1, 4)) + 0.3 * grain(rng, size)
    edge = np.abs(field) if rng.random() < 0.4 else field
    return np.asarray(1.5 * np.tanh((edge - rng.uniform(0, 0.6)) * log_uniform(rng, 2, 20)), np.float32)


def lattice(rng: Random, size: Size) -> Array:
    """Rules, bricks or a chessboard."""
    def make(square: Size) -> Array:
        pitch = log_uniform(rng, 7, 60)
        y = np.arange(square[1], dtype=np.float32)[:, None] / (pitch * rng.choice([1, rng.uniform(0.4, 1)]))
        x = np.arange(square[0], dtype=np.float32)[None] / pitch + rng.choice([0, 0, 0.5]) * np.floor(y)
        if rng.random() < 0.25:
            return np.asarray(np.clip(np.sin(np.pi * x) * np.sin(np.pi * y) * pitch / 2, -1.5, 1.5), np.float32)
        to_rule = np.minimum(np.abs(x - np.rint(x)), np.abs(y - np.rint(y))) * pitch
        return np.asarray(3 * np.clip(rng.uniform(0.9, 1 + pitch / 12) - to_rule, 0, 1), np.float32)
    return turned(rng, size, make)


def litter(rng: Random, size: Size) -> Array:
    """Leaves, blades of grass or gravel, heaped on each other."""
    picture = np.full(size[::-1], 128, np.uint8)
    length, slimness, is_pointed = log_uniform(rng, 5, 40), log_uniform(rng, 0.06, 0.6), rng.random() < 0.6
    along = np.linspace(-1, 1, 9)
    leaf = np.concatenate([along + 1j * (1 - along**2), -along - 1j * (1 - along**2)])
    for _ in range(min(int(size[0] * size[1] / length**2 / slimness), 1500)):
        form = leaf if is_pointed else np.exp(2j * np.pi * np.sort(rng.random(6)))
        points = (form.real + 1j * slimness * form.imag) * length * rng.uniform(0.4, 1.3) * np.exp(7j * rng.random())
        points = points + rng.uniform(0, size[0]) + 1j * rng.uniform(0, size[1])
        corners = np.stack([points.real, points.imag], 1)
        cv2.fillPoly(picture, [(16 * corners).astype(np.int32)], [int(rng.integers(256))], cv2.LINE_AA, 4)
    return np.asarray((picture - np.float32(128)) / 60, np.float32)


def texture(rng: Random, size: Size, may_be_ruled: bool = True) -> Array:
    """Of deviation about 1."""
    makers = [fractal, fractal, grain, grain, streaks, blotches, litter] + [lattice] * may_be_ruled
    return makers[rng.integers(len(makers))](rng, size)


def ground(rng: Random, size: Size, is_busy: bool, may_be_ruled: bool = True) -> Array:
    pixels = np.empty((size[1], size[0], 3), np.float32)
    pixels[:] = colour(rng)
    for _ in range(rng.choice([1, 1, 2]) if is_busy else rng.choice([0, 0, 1])):
        tint = 1 + rng.choice([0, 0.3, 1]) * rng.standard_normal(3).astype(np.float32)
        strength = log_uniform(rng, 5, 60) if is_busy else log_uniform(rng, 1, 12)
        pixels += texture(rng, size, may_be_ruled)[..., None] * (tint * np.float32(strength))
    if rng.random() < 0.25:
        region = np.clip(0.5 + 60 * noise(rng, size, log_uniform(rng, 40, 200)), 0, 1)
        pixels += region[..., None] * (colour(rng) - pixels) * np.float32(rng.uniform(0.3, 1))
    return pixels


def bent_photo(rng: Random, size: Size, photos: list[Path]) -> Array:
    """A part of one, so bent that its lines and circles are lost."""
    photo = np.asarray(cv2.imread(str(photos[rng.integers(len(photos))])), np.float32)
    zoom = min(photo.shape[1] / size[0], photo.shape[0] / size[1]) * rng.uniform(0.3, 0.9)
    x, y = np.meshgrid(np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32))
    maps = [(axis + 2.5 * noise(rng, size, 7) + 9 * noise(rng, size, 25)) * zoom + rng.uniform(0, side - zoom * own)
            for axis, own, side in ((x, size[0], photo.shape[1]), (y, size[1], photo.shape[0]))]
    return np.asarray(cv2.remap(photo, maps[0].astype(np.float32), maps[1].astype(np.float32), cv2.INTER_LINEAR,
                                borderMode=cv2.BORDER_REFLECT), np.float32)

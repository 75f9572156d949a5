"""A picture to paint on, which remembers the true outlines and how much of each is still in view."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
Random = np.random.Generator
DIRECTIONS = 64


def log_uniform(rng: Random, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def ellipse_matrix(a: float, b: float, angle: float) -> Array:
    """The symmetric matrix that takes the unit circle to the ellipse."""
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return np.asarray(turn @ np.diag([a, b]) @ turn.T, np.float32)


def unit_circle(count: int) -> Array:
    angles = np.arange(count) * 2 * np.pi / count
    return np.asarray(np.stack([np.cos(angles), np.sin(angles)], 1), np.float32)


@dataclass
class Outline:
    centre: Array
    matrix: Array
    roughness: float = 0  # How far the drawn edge strays from it, as a share of its size.
    is_doubtful: bool = False  # People would differ, so a fit to it is neither right nor wrong.
    layer: int = 0
    corners: float = 0  # How far those of a decoy stand out, as a share of its size.
    width: float = 0  # Of the stroke whose middle it is, in pixels.
    visible: NDArray[np.bool_] = field(default_factory=lambda: np.ones(DIRECTIONS, bool))


class Patch:
    """The pixels around an ellipse, in the coordinates in which it is the unit circle."""

    def __init__(self, size: tuple[int, int], centre: Array, matrix: Array, extent: float = 1.3) -> None:
        half = extent * np.hypot(matrix[:, 0], matrix[:, 1]) + 3
        left, top = np.clip(centre - half, 0, size).astype(int)
        right, bottom = np.clip(centre + half + 1, 0, size).astype(int)
        self.box = np.s_[top:bottom, left:right]
        x = np.arange(left, right, dtype=np.float32)[None] - np.float32(centre[0])
        y = np.arange(top, bottom, dtype=np.float32)[:, None] - np.float32(centre[1])
        inverse = np.linalg.inv(matrix).astype(np.float32)
        self.u: Array = inverse[0, 0] * x + inverse[0, 1] * y
        self.v: Array = inverse[1, 0] * x + inverse[1, 1] * y
        self.rho: Array = np.sqrt(self.u**2 + self.v**2 + np.float32(1e-9))
        self.theta: Array = np.arctan2(self.v, self.u)
        slope = np.hypot(inverse[0, 0] * self.u + inverse[1, 0] * self.v,
                         inverse[0, 1] * self.u + inverse[1, 1] * self.v)
        self.scale: Array = self.rho / (slope + np.float32(1e-6))  # Pixels across the outline, for each unit of rho.

    def below(self, values: Array, limit: float, softness: float = 1) -> Array:
        """The share of each pixel where `values`, in the units of rho, are below the limit."""
        return np.asarray(np.clip(0.5 + (limit - values) * self.scale / softness, 0, 1), np.float32)


class Canvas:
    def __init__(self, ground: Array) -> None:
        self.pixels = ground
        self.size = (ground.shape[1], ground.shape[0])
        self.outlines: list[Outline] = []
        self._layers = np.zeros(ground.shape[:2], np.int32)
        self._top = 0

    def paint(self, box: tuple[slice, slice], alpha: Array, colour: Array, hides: bool = False) -> None:
        """With `hides`, the outlines so far no longer count as visible under it."""
        self.pixels[box] += alpha[..., None] * (colour - self.pixels[box])
        if hides:
            self._top += 1
            self._layers[box][alpha > 0.9] = self._top

    def mark(self, centre: Array, matrix: Array, roughness: float = 0, is_doubtful: bool = False,
             corners: float = 0, width: float = 0) -> None:
        self.outlines.append(Outline(centre, matrix, roughness, is_doubtful, self._top, corners, width))

    def finished_outlines(self) -> list[Outline]:
        for outline in self.outlines:
            x, y = np.rint(outline.centre + unit_circle(DIRECTIONS) @ outline.matrix).astype(int).T
            inside = (x >= 0) & (y >= 0) & (x < self.size[0]) & (y < self.size[1])
            outline.visible = inside & (self._layers[y * inside, x * inside] <= outline.layer)
        return self.outlines

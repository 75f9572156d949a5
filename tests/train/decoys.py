"""What is easily taken for round and is not: polygons, slots, blobs, arcs, text and scribbles."""

import functools
import string
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from canvas import Array, Canvas, Patch, Random, ellipse_matrix, log_uniform
from grounds import colour

FONTS = Path("/usr/share/fonts/truetype/dejavu")
EVERYWHERE = np.s_[:, :]


def cornered(rng: Random, canvas: Canvas, count: int) -> None:
    form, size, tint = rng.integers(5), log_uniform(rng, 5, 70), colour(rng)
    is_outlined, is_alike = rng.random() < 0.25, rng.random() < 0.5
    for _ in range(count):
        own = size * rng.uniform(0.7, 1.4)
        centre = (rng.random(2) * canvas.size).astype(np.float32)
        angle = 7 * rng.random()
        matrix = ellipse_matrix(own, own * (1 if form in (1, 2) else rng.choice([1, 1, rng.uniform(0.4, 1)])), angle)
        patch = Patch(canvas.size, centre, matrix, 2.6)
        place = (patch.u + 1j * patch.v) * np.complex64(np.exp(-1j * angle))
        if form == 0:
            sector = 2 * np.pi / rng.choice([3, 4, 4, 5, 6, 6])
            rho = patch.rho * np.cos(np.mod(patch.theta + 7 * rng.random(), sector) - sector / 2)
        elif form in (1, 2):
            corner = rng.uniform(0.1, 0.55) if form == 1 else 1.0
            half = rng.choice([1, rng.uniform(1, 2)]) if form == 1 else rng.uniform(1.7, 2.5)
            x, y = np.abs(place.real) - half + corner, np.abs(place.imag) - 1 + corner
            rho = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) + 1 - corner
        elif form == 3:
            waves = rng.choice(np.arange(3, 8), 2, replace=False)
            rho = patch.rho / (1 + np.sum([rng.uniform(0.12, 0.25) * np.cos(wave * patch.theta + 7 * rng.random())
                                           for wave in waves], 0))
        else:  # A leaf, or an eye.
            bulge = rng.uniform(0.4, 1.2)
            rho = np.hypot(place.real, np.abs(place.imag) + bulge) - bulge + 0.3
        rho = rho.astype(np.float32)
        alpha = patch.below(rho, 1) - (patch.below(rho, 1 - 2 / own) if is_outlined else 0)
        canvas.paint(patch.box, alpha, tint if is_alike else colour(rng), not is_outlined)
        rim = patch.rho[np.abs(rho - 1) * own < 1]
        if rim.size:
            canvas.mark(centre, matrix * rim.mean(), is_doubtful=True, corners=float(2 * rim.std() / rim.mean()))


def arcs(rng: Random, canvas: Canvas, count: int) -> None:
    """Strokes, fans and caps that make up too little of an outline."""
    mask = np.zeros(canvas.size[::-1], np.uint8)
    width, size = int(rng.choice([cv2.FILLED, 1, 2, 4])), log_uniform(rng, 8, 120)
    for _ in range(count):
        x, y = (16 * rng.random(2) * canvas.size).astype(int).tolist()
        a, start = 16 * size * rng.uniform(0.7, 1.4), rng.uniform(0, 360)
        axes = (int(a), int(a * rng.choice([1, 1, rng.uniform(0.4, 1)])))
        cv2.ellipse(mask, (x, y), axes, rng.uniform(0, 180), start, start + rng.uniform(70, 140), [255], width,
                    cv2.LINE_AA, 4)
    canvas.paint(EVERYWHERE, (mask / np.float32(255)).astype(np.float32), colour(rng))


@functools.cache
def font_files() -> list[Path]:
    return sorted(FONTS.glob("DejaVuS*.ttf"))


def text(rng: Random, canvas: Canvas, rows: int) -> Array:
    """Gives where the ink is."""
    height = log_uniform(rng, 9, 60)
    font = ImageFont.truetype(str(font_files()[rng.integers(len(font_files()))]), int(height))
    alphabet = list([string.ascii_lowercase + "eeaaoo   .,", string.ascii_uppercase + "  ", string.digits + " "]
                    [rng.integers(3)])
    page = Image.new("L", canvas.size)
    left, top = rng.uniform(-0.3, 0.5, 2) * canvas.size
    spaces = int(rng.choice([0, 0, 1, 3]))  # As in a table, or on a dial.
    for row in range(rows):
        words = (" " * spaces).join(rng.choice(alphabet, rng.integers(3, 40)))
        ImageDraw.Draw(page).text((left, top + (1.3 + 0.2 * spaces) * height * row), words, 255, font)
    page = page.rotate(rng.choice([0, 0, rng.uniform(0, 360)]), Image.Resampling.BILINEAR)
    ink = np.asarray(np.asarray(page) / 255, np.float32)
    canvas.paint(EVERYWHERE, ink, colour(rng))
    return ink


def strokes(rng: Random, canvas: Canvas, count: int, may_be_straight: bool = True) -> None:
    """Wide ones hide what is under them."""
    width = int(log_uniform(rng, 1, 4) if count > 3 or not may_be_straight else log_uniform(rng, 1, 50))
    is_straight = may_be_straight and (width >= 10 or rng.random() < 0.5)
    winding = 0 if is_straight else log_uniform(rng, 0.02 if may_be_straight else 0.1, 0.25)
    mask = np.zeros(canvas.size[::-1], np.uint8)
    for _ in range(count):
        steps = int(rng.integers(20, 200)) if width < 10 else 400
        bends = np.convolve(rng.normal(0, winding, steps + 7), np.ones(8) / 3, "valid")
        path = np.cumsum(3 * np.exp(1j * (7 * rng.random() + np.cumsum(bends))))
        points = np.stack([path.real, path.imag], 1)
        points += rng.random(2) * canvas.size - points[steps // 2]
        cv2.polylines(mask, [(16 * points).astype(np.int32)], False, [255], width, cv2.LINE_AA, 4)
    alpha: Array = (mask / np.float32(255)).astype(np.float32)
    canvas.paint(EVERYWHERE, alpha, colour(rng), width > 4)


def add_decoys(rng: Random, canvas: Canvas, chance: float) -> None:
    decoys: list[tuple[Callable[[Random, Canvas, int], object], int]] = [
        (cornered, 25), (text, 14), (strokes, 30), (arcs, 6)]
    for add, most in decoys:
        if rng.random() < chance:
            add(rng, canvas, int(log_uniform(rng, 1, most)))

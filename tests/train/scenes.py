"""Whole pictures with their true outlines: drawn ones, and variations of labelled photos."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from canvas import Array, Canvas, Outline, Random, ellipse_matrix, log_uniform
from decoys import EVERYWHERE, add_decoys, arcs, strokes, text
from grounds import bent_photo, colour, ground, noise
from things import LOOKS, NATURAL_LOOKS, Style, Thing, cast_shadow

# Corners that stand out by less than this, in units of the blur, cannot be seen.
MAX_LOST_CORNER = 0.55
DIAGRAM_SHARE, PAGE_SHARE, SPILL_SHARE = 0.22, 0.07, 0.1


@dataclass
class Scene:
    pixels: NDArray[np.uint8]
    outlines: list[Outline]
    blur: float  # Of the camera, in pixels.
    labelled: float  # The chance that a large round thing in it is among the outlines.
    is_photo: bool = False


def rule_through(rng: Random, canvas: Canvas, origin: complex, steps: tuple[complex, complex]) -> None:
    """As on a board for a game."""
    mask = np.zeros(canvas.size[::-1], np.uint8)
    for along, across in (steps, steps[::-1]):
        for index in range(-5, 6):
            ends = [16 * (origin + index * across + end * along) for end in (-5, 5)]
            cv2.line(mask, *[(int(end.real), int(end.imag)) for end in ends], [255], 1, cv2.LINE_AA, 4)
    canvas.paint(EVERYWHERE, np.asarray(mask / 255, np.float32), colour(rng))


def places(rng: Random, canvas: Canvas, radius: float, may_be_ruled: bool) -> Iterator[tuple[complex, float]]:
    """Centres and radii: scattered, in clumps, heaped, touching or in rows."""
    size = canvas.size
    most = int(np.clip(size[0] * size[1] / (4 * radius**2), 1, 70))
    spread = rng.choice([0.02, 0.15, 0.4])
    layout = rng.choice(["scattered", "scattered", "clumped", "heaped", "touching", "rows", "rows"])
    start = complex(*rng.uniform(0.2, 0.8, 2) * size)
    if layout == "rows":
        pitch = 2 * radius * rng.choice([rng.uniform(0.95, 1.1), rng.uniform(1, 2)]) * np.exp(7j * rng.random())
        skew, side, filled = np.exp(1j * np.pi / rng.choice([2, 3])), int(np.sqrt(most)) + 1, rng.uniform(0.6, 1.3)
        if may_be_ruled and rng.random() < 0.35:
            rule_through(rng, canvas, start, (pitch, pitch * skew))
        for index in np.flatnonzero(rng.random(side * side) < filled):
            row, column = index // side - side // 2, index % side - side // 2
            yield start + pitch * (column + skew * row), radius * rng.uniform(0.97, 1)
        return
    centres, radii = np.array([start]), np.array([radius])
    yield start, radius
    wanted = int(log_uniform(rng, 1, most + 1)) if layout in ("scattered", "clumped") else \
        rng.integers(most // 3, most + 1)
    closest = {"heaped": 0.57, "clumped": 0.45}.get(layout, 0.94)
    for _ in range(6 * wanted):
        own, other = max(radius * np.exp(rng.normal(0, spread)), 1.9), rng.integers(len(radii))
        is_apart = layout == "scattered" or (layout == "clumped" and rng.random() < 0.6)
        centre = complex(*rng.random(2) * size) if is_apart else \
            centres[other] + (own + radii[other]) * np.exp(7j * rng.random()) * rng.uniform(closest, 1.08)
        if len(radii) < wanted and (np.abs(centres - centre) > (radii + own) * closest).all():
            centres, radii = np.append(centres, centre), np.append(radii, own)
            yield centre, own


def add_things(rng: Random, canvas: Canvas, may_be_ruled: bool = True, looks: Sequence[str] = tuple(LOOKS),
               max_radius: float = 0) -> None:
    style = Style(rng, canvas, looks)
    smallest = 1.9 if style.look in NATURAL_LOOKS else 12 if style.look in ("target", "wheel") else 4
    radius = rng.uniform(4, max_radius) if max_radius else \
        log_uniform(rng, smallest, rng.choice([25, 60, 0.5 * min(canvas.size)]))
    tilt, direction = rng.choice([1, 1, 1, 1, rng.uniform(0.75, 1), *rng.uniform((0.13, 0.35), 0.9)]), 7 * rng.random()
    ovalness = rng.choice([0, 0, 0.25, 0.6] if style.roughness else [0, 0, 0, 0, 0, 0, 0.2, 0.8])
    view = ellipse_matrix(1, tilt, direction)
    middle = np.array(canvas.size, np.float32) / 2
    shapes = []
    for centre, own in places(rng, canvas, radius, may_be_ruled):
        matrix = ellipse_matrix(own, own * (1 - ovalness * rng.random()), 7 * rng.random()) if tilt == 1 else own * view
        if np.linalg.eigvalsh(matrix)[0] >= 1.8:
            shapes.append((middle + view @ (np.array([centre.real, centre.imag], np.float32) - middle), matrix, own))
    for centre_xy, matrix, own in shapes if style.shadow else []:
        cast_shadow(canvas, style, centre_xy, matrix, own)
    for centre_xy, matrix, _ in shapes:
        Thing(rng, canvas, style, centre_xy, matrix).draw()


def diagram(rng: Random) -> Scene:
    """Dots, discs, ovals and rings on plain paper, as a program draws them."""
    width = int(rng.uniform(150, 320))
    paper = np.full(3, rng.uniform(0, 255), np.float32)
    canvas = Canvas(np.tile(paper, (int(0.8 * width), width, 1)))
    if rng.random() < 0.15:
        arcs(rng, canvas, int(log_uniform(rng, 1, 10)))
    for _ in range(rng.choice([1, 1, 2])):
        style = Style(rng, canvas, ("plain", "ring", "ring", "target"))
        style.roughness = style.softness = style.shadow = style.smear = style.variety = 0
        style.relief, style.is_lit, style.has_stalk = None, False, False
        smallest = {"plain": 1.9, "ring": 5, "target": 15}[style.look]
        ratio = rng.choice([1, 1, rng.uniform(0.25, 1)])
        for centre, radius in places(rng, canvas, log_uniform(rng, smallest, smallest * rng.choice([2, 4, 10])), True):
            Thing(rng, canvas, style, np.array([centre.real, centre.imag], np.float32),
                  ellipse_matrix(radius, max(ratio * radius, min(radius, smallest)), 7 * rng.random())).draw()
    return Scene(photographed(rng, canvas.pixels, 0, 0.1), canvas.finished_outlines(), 0, 1)


def tabletop(rng: Random, is_page: bool) -> Scene:
    """Print, or small things spilt on a plain ground. The loops of one are of the size of the other."""
    canvas = Canvas(ground(rng, (360, 280), False))
    if is_page:
        text(rng, canvas, 14)
    else:
        add_things(rng, canvas, looks=NATURAL_LOOKS, max_radius=14)
    blur = log_uniform(rng, 0.4, 1.3)
    return Scene(photographed(rng, canvas.pixels, blur, 0.5), canvas.finished_outlines(), blur, 1)


def photographed(rng: Random, pixels: Array, blur: float, harshness: float) -> NDArray[np.uint8]:
    """As a camera would give it. `harshness` is the chance of each flaw."""
    size = (pixels.shape[1], pixels.shape[0])
    pixels = pixels[..., rng.permutation(3)] if rng.random() < 0.6 else pixels.mean(2, keepdims=True)
    if rng.random() < harshness:
        pixels = pixels * np.exp(rng.uniform(0, 0.4) * noise(rng, size, 120))[..., None]
    if blur:
        pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), blur), np.float32).reshape(pixels.shape)
    if rng.random() < 0.3 * harshness:
        pixels = pixels.mean() + (pixels - pixels.mean()) * np.float32(log_uniform(rng, 0.1, 0.7))
    if rng.random() < 1.4 * harshness:
        pixels = pixels + (log_uniform(rng, 0.7, 22) * noise(rng, size, rng.choice([0.3, 0.3, 0.7, 1.3])))[..., None]
    if rng.random() < 0.3 * harshness:
        soft = np.asarray(cv2.GaussianBlur(pixels, (0, 0), rng.uniform(1, 3)), np.float32).reshape(pixels.shape)
        pixels = pixels + np.float32(rng.uniform(0.3, 1.2)) * (pixels - soft)
    picture = np.asarray(np.clip(np.rint(pixels), 0, 255), np.uint8)
    if rng.random() < harshness:
        file = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(20, 95))])[1]
        picture = np.asarray(cv2.imdecode(file, cv2.IMREAD_UNCHANGED), np.uint8).reshape(picture.shape)
    return picture


def drawn_scene(rng: Random, photos: list[Path]) -> Scene:
    sort = rng.random()
    if sort < DIAGRAM_SHARE:
        return diagram(rng)
    if sort < DIAGRAM_SHARE + PAGE_SHARE + SPILL_SHARE:
        return tabletop(rng, sort < DIAGRAM_SHARE + PAGE_SHARE)
    width = int(rng.choice([200, 400, 400, 400, 400, 800]) * rng.uniform(0.8, 1.2))
    size = (width, int(width * rng.uniform(0.6, 0.9)))
    is_on_photo = bool(photos) and rng.random() < 0.2
    if is_on_photo:
        canvas = Canvas(bent_photo(rng, size, photos))
    else:
        canvas = Canvas(ground(rng, size, rng.random() < 0.45))
    add_decoys(rng, canvas, 0.25)
    for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 2, 3])):
        add_things(rng, canvas)
    add_decoys(rng, canvas, 0.12)
    if rng.random() < 0.15:
        strokes(rng, canvas, int(rng.integers(1, 4)))
    blur = rng.choice([0, log_uniform(rng, 0.4, 1.5), log_uniform(rng, 0.4, 1.5), log_uniform(rng, 1, 5)])
    outlines = canvas.finished_outlines()
    for outline in outlines:
        # Blur makes a speck of anything small, and rounds off corners.
        minor = np.linalg.eigvalsh(outline.matrix)[0]
        outline.is_doubtful |= bool(minor < 1.5 * blur)
        outline.visible &= not outline.corners or outline.corners * minor < MAX_LOST_CORNER * np.hypot(1.2, blur)
    pixels = photographed(rng, canvas.pixels, blur, rng.choice([0.1, 0.1, 0.6, 0.6, 0.6]))
    return Scene(pixels, outlines, blur, 0.6 if is_on_photo else 1)


def varied_photo(rng: Random, path: Path) -> Scene:
    """Its labels are x,y,a,b,angle_deg in the CSV beside it."""
    photo = cv2.imread(str(path))
    zoom = min(log_uniform(rng, 250, 1000) / max(photo.shape), 1.5)
    zooms = zoom * rng.permutation([1, rng.choice([1, rng.uniform(0.6, 1)])])
    photo = cv2.resize(photo, None, fx=zooms[0], fy=zooms[1],
                       interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC)
    outlines = []
    for x, y, a, b, angle in np.loadtxt(path.with_suffix(".csv"), delimiter=",", skiprows=1, ndmin=2):
        axes, (a, b), _ = np.linalg.svd(np.diag(zooms) @ ellipse_matrix(a, b, np.radians(angle)))
        if b > 1:
            outlines.append(Outline(np.asarray((x + 0.5, y + 0.5) * zooms - 0.5, np.float32),
                                    ellipse_matrix(a, b, np.arctan2(axes[1, 0], axes[0, 0])), 0.035))
    pixels = np.asarray(255 * (photo / 255)**log_uniform(rng, 0.6, 1.6), np.float32)
    return Scene(photographed(rng, pixels, 0, 0.2), outlines, 1, 0.85, is_photo=True)

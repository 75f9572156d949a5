"""Round things. Those of one Style look alike, as the coins or the cells in one picture do."""

from collections.abc import Sequence

import cv2
import numpy as np

from canvas import Array, Canvas, Patch, Random, log_uniform
from grounds import colour, ground, texture

WHITE = np.full(3, 255, np.float32)
# How often each is drawn.
LOOKS = {"plain": 5, "ball": 6, "particle": 3, "film": 2, "bubble": 1.5, "coin": 7, "ring": 4.5, "target": 2, "hole": 3,
         "dimple": 1, "printed": 2, "wheel": 1.5, "cylinder": 2}
# These may be rough, soft or tiny.
NATURAL_LOOKS = ("plain", "ball", "particle", "film")
# A thinner ring is a stroke, whose outline is its middle. One of up to twice that has its sides for outlines too.
STROKE_WIDTH = 5


class Style:
    def __init__(self, rng: Random, canvas: Canvas, looks: Sequence[str]) -> None:
        weights = np.array([LOOKS[look] for look in looks])
        self.look = str(rng.choice(looks, p=weights / weights.sum()))
        self.seed = int(rng.integers(1 << 30))
        mean = canvas.pixels[::8, ::8].mean((0, 1))
        towards = colour(rng) - mean
        while np.abs(towards).max() < 30:
            towards = colour(rng) - mean
        self.colour = np.asarray(mean + towards * rng.choice([1, 1, log_uniform(rng, 0.1, 1)]), np.float32)
        self.variety = rng.choice([0, 0, 0.1, 0.3, 1])
        is_natural = self.look in NATURAL_LOOKS and rng.random() < 0.65
        self.roughness = rng.uniform(0.008, 0.065) if is_natural else 0.0
        self.softness = log_uniform(rng, 0.03, 0.45) if rng.random() < (0.35 if is_natural else 0.08) else 0.0
        self.light = np.exp(2j * np.pi * rng.random())
        has_shadow = self.look in ("plain", "ball", "coin") and rng.random() < (0.25 if is_natural else 0.75)
        self.shadow = log_uniform(rng, 0.06, 0.45) if has_shadow else 0
        self.shadow_blur = rng.choice([0, log_uniform(rng, 0.05, 0.5), log_uniform(rng, 0.05, 0.3)])
        self.shadow_depth = rng.uniform(0.3, 0.85)
        self.relief = texture(rng, canvas.size) * np.float32(log_uniform(rng, 3, 35)) if rng.random() < 0.45 else None
        self.is_lit = rng.random() < 0.5
        self.smear = rng.uniform(0.4, 3.2) if self.look in ("plain", "ball") and rng.random() < 0.1 else 0
        self.has_stalk = rng.random() < 0.12


def cast_shadow(canvas: Canvas, style: Style, centre: Array, matrix: Array, size: float) -> None:
    offset = -style.light * style.shadow * size
    patch = Patch(canvas.size, centre + np.array([offset.real, offset.imag], np.float32), matrix, 1.5)
    alpha = patch.below(patch.rho, 1, 1 + style.shadow_blur * size)
    canvas.pixels[patch.box] *= 1 - np.float32(style.shadow_depth) * alpha[..., None]


class Thing:
    """`shared` gives the same numbers for every thing of the style, and `rng` new ones."""

    def __init__(self, rng: Random, canvas: Canvas, style: Style, centre: Array, matrix: Array) -> None:
        self.rng, self.canvas, self.style, self.centre, self.matrix = rng, canvas, style, centre, matrix
        self.shared = np.random.default_rng(style.seed)
        self.size = float(np.sqrt(np.linalg.det(matrix)))
        self.patch = patch = Patch(canvas.size, centre, matrix, 1.3 + style.smear)
        self.rho = patch.rho
        if style.roughness:
            waves = rng.choice([3, 3, 4, 5, 6, 7, 9, 13], rng.choice([3, 5]))
            self.rho = patch.rho / (1 + np.sum(
                [np.float32(1.4 * style.roughness * min(1, 5 / wave) / np.sqrt(len(waves))) *
                 np.cos(int(wave) * patch.theta + 7 * rng.random()) for wave in waves], 0))
        self.height = np.sqrt(np.clip(1 - self.rho**2, 0, 1))
        self.facing = patch.u * np.float32(style.light.real) + patch.v * np.float32(style.light.imag)
        self.fill = np.empty((*self.rho.shape, 3), np.float32)
        self.fill[:] = style.colour + style.variety * (colour(rng) - style.colour)
        self.alpha = patch.below(self.rho, 1, 1 + style.softness * self.size)
        self.hides = True
        # Its outlines, as shares of its size, and whether they are doubtful; and the widths of those that are strokes.
        self.outlines = {1.0: False}
        self.widths: dict[float, float] = {}

    def draw(self) -> None:
        style, box = self.style, self.patch.box
        if not self.rho.size:
            return
        getattr(self, style.look)()
        if style.has_stalk and self.hides:
            self.stalk()
        if style.relief is not None:
            self.fill += style.relief[box][..., None]
        if style.is_lit:
            self.fill *= (1 + self.shared.uniform(0, 0.35) * self.facing)[..., None]
        length = style.smear * self.size * self.rng.random()
        if length > 2:
            kernel = np.zeros((2 * int(length / 2) + 1,) * 2, np.float32)
            tip = length / 2 * np.exp(7j * self.rng.random())
            ends = [(round(len(kernel) // 2 + end.real), round(len(kernel) // 2 + end.imag)) for end in (tip, -tip)]
            cv2.line(kernel, ends[0], ends[1], [1])
            self.alpha = np.asarray(cv2.filter2D(self.alpha, -1, kernel / kernel.sum()), np.float32)
        self.canvas.paint(box, self.alpha, self.fill, self.hides)
        roughness = 0.7 * style.roughness + 0.15 * style.softness + 0.05 * length / self.size
        for share, is_doubtful in self.outlines.items():
            self.canvas.mark(self.centre, self.matrix * np.float32(share), roughness, is_doubtful,
                             width=self.widths.get(share, 0))

    def blend(self, alpha: Array, tint: Array) -> None:
        self.fill += alpha[..., None] * (tint - self.fill)

    def band(self, outer: float, inner: float) -> Array:
        """Also marks the outlines of this ring."""
        middle, width = (outer + inner) / 2, (outer - inner) * self.size
        self.outlines.pop(outer, None)
        if width >= STROKE_WIDTH:
            self.outlines |= {outer: False, inner: False}
        if width < 2 * STROKE_WIDTH:
            self.outlines[middle], self.widths[middle] = False, width
        within = self.patch.below(self.rho, outer) if outer != 1 else np.ones_like(self.rho)
        return within - self.patch.below(self.rho, inner)

    def stalk(self) -> None:
        """Or a handle, or a mount: it lies beneath, and may have the thing's own colour."""
        patch = Patch(self.canvas.size, self.centre, self.matrix, 3)
        place = (patch.u + 1j * patch.v) * np.exp(7j * self.rng.random())
        distance = np.abs(place - np.clip(place.real, 0, self.shared.uniform(1.1, 2.5))).astype(np.float32)
        own = self.style.colour
        tint = own + np.float32(self.shared.choice([0, 0.4, 1])) * (colour(self.shared) - own)
        self.canvas.paint(patch.box, patch.below(distance, self.shared.uniform(0.08, 0.45)), tint, True)

    def glints(self) -> None:
        for _ in range(self.shared.choice([0, 1, 1, 2, 3])):
            spot = self.style.light * self.shared.uniform(0.1, 0.6) * np.exp(1j * self.shared.normal(0, 0.7))
            squares = (self.patch.u - spot.real)**2 + ((self.patch.v - spot.imag) * self.shared.uniform(1, 1.6))**2
            glow = self.shared.uniform(0.5, 2) * np.exp(-squares / self.shared.uniform(0.1, 0.35)**2)
            self.blend(np.minimum(glow, 1).astype(np.float32), WHITE)

    def letter(self, tint: Array) -> None:
        mask = np.zeros(self.rho.shape, np.uint8)
        y, x = np.unravel_index(self.rho.argmin(), self.rho.shape)
        size = self.size * self.shared.uniform(1, 1.55)
        cv2.putText(mask, str(self.rng.choice(list("ABCDEKMTX1245+7"))),
                    (round(x - 0.37 * size), round(y + 0.4 * size)),
                    cv2.FONT_HERSHEY_SIMPLEX, size / 27, [255], 1 + int(self.size / 12), cv2.LINE_AA)
        self.blend((mask / np.float32(255)).astype(np.float32), tint)

    def plain(self) -> None:
        if self.shared.random() < 0.15:
            self.letter(colour(self.shared))
        if self.shared.random() < 0.1:
            self.glints()

    def printed(self) -> None:
        """A label, a football or a plate of food."""
        height, width = self.rho.shape
        side = int(self.shared.choice([40, 80, 160]))
        pattern = ground(np.random.default_rng([self.style.seed, self.rng.integers(3)]), (side, side), True)
        self.fill += cv2.resize(pattern - pattern.mean((0, 1)), (width, height), interpolation=cv2.INTER_AREA)

    def dimple(self) -> None:
        """Or a button. Light and shade on a slope show it, and its face may have the ground's own colour."""
        beneath = self.canvas.pixels[self.patch.box]
        self.blend(np.full_like(self.rho, self.shared.choice([0, 0.7, 1])), beneath)
        face = self.shared.uniform(0, 0.85)
        slope = 1 - self.patch.below(self.rho, face, 1 + self.shared.uniform(0, 0.5) * self.size)
        lit = self.facing / self.rho
        glint = self.shared.choice([0, 120]) * np.clip(lit, 0, 1)**self.shared.uniform(2, 12)
        self.fill += (slope * (self.shared.uniform(25, 90) * (lit - self.shared.uniform(0, 0.9)) + glint))[..., None]
        self.outlines[face] = True

    def ball(self) -> None:
        pattern = self.shared.random()
        if pattern < 0.55 and self.rng.random() < 0.7:
            axes = self.rng.standard_normal((6 if pattern < 0.25 else 1, 3)).astype(np.float32)
            axes /= np.linalg.norm(axes, axis=1, keepdims=True)
            nearness = np.abs(np.stack([self.patch.u, self.patch.v, self.height], -1) @ axes.T).max(-1)
            self.blend(1 - self.patch.below(nearness, 0.95 if pattern < 0.25 else 0.55), colour(self.shared))
        slant, ambient = self.shared.uniform(0, 1.1), self.shared.uniform(0.1, 0.8)
        lit = np.clip(np.sin(slant) * self.facing + np.cos(slant) * self.height, 0, 1)
        self.fill *= (ambient + (1.15 - ambient) * lit)[..., None]
        self.glints()

    def particle(self) -> None:
        """As an electron microscope shows it: with a bright rim, a fringe or a core."""
        self.fill += (self.shared.uniform(-60, 110) * (1 - self.height)**self.shared.uniform(0.7, 3))[..., None]
        if self.shared.random() < 0.3:
            fringe = np.exp(-((self.rho - 1) * self.size / self.shared.uniform(1, 3) - 0.7)**2)
            self.canvas.pixels[self.patch.box] += (self.shared.uniform(-30, 60) * fringe)[..., None]
        if self.shared.random() < 0.2:
            core = self.shared.uniform(0.3, 0.7)
            self.blend(self.patch.below(self.rho, core, 0.4 * self.size), colour(self.shared))
            self.outlines[core] = True

    def film(self) -> None:
        """What lies beneath shows through."""
        self.alpha = self.alpha * np.float32(self.shared.uniform(0.35, 0.9))
        self.alpha *= (0.25 + 0.75 * self.height)**self.shared.choice([0, 0, 0.4, 1])
        self.hides = False

    def bubble(self) -> None:
        inside = self.shared.uniform(0.35, 0.9)
        self.fill *= np.float32(self.shared.uniform(0.1, 0.7))
        clear = self.patch.below(self.rho, inside, 1 + self.shared.uniform(0.1, 1.6) * (1 - inside) * self.size)
        self.blend(clear, self.canvas.pixels[self.patch.box] * np.float32(self.shared.uniform(0.7, 1.3)))
        self.outlines[inside] = True
        self.glints()

    def coin(self) -> None:
        rim = self.shared.uniform(0.82, 0.95)
        sheen = self.shared.uniform(-40, 40) + self.shared.uniform(0, 60) * np.cos(
            int(self.shared.integers(1, 4)) * self.patch.theta + 7 * self.rng.random())
        if self.shared.random() < 0.5:
            return
        self.fill += ((1 - self.patch.below(self.rho, rim)) * sheen)[..., None]
        self.outlines[rim] = True
        self.letter(self.fill * np.float32(self.shared.uniform(0.5, 1.4)))

    def ring(self) -> None:
        width = min(log_uniform(self.shared, 0.8, 3.5) / self.size, 0.5) if self.shared.random() < 0.65 \
            else self.shared.uniform(0.1, 0.65)
        if self.shared.random() < 0.45 and self.rng.random() < 0.5:
            return  # Filled in, as on a ballot.
        stroke = self.band(1, 1 - width)
        if self.size > 14 and width < 0.2 and self.shared.random() < 0.4:
            dashes = max(round(2 * np.pi * self.size / log_uniform(self.shared, 5, 24)), 10)
            stroke = stroke * (np.mod(self.patch.theta * dashes / (2 * np.pi), 1) < self.shared.uniform(0.4, 0.8))
        if self.shared.random() < 0.45:
            self.alpha, self.hides = self.alpha * stroke, False
        else:
            tint = self.fill.copy()
            paper = self.canvas.pixels[::16, ::16].mean((0, 1))
            self.blend(1 - stroke, paper if self.shared.random() < 0.6 else colour(self.shared))
            if self.shared.random() < 0.55:
                self.letter(tint)

    def target(self) -> None:
        outer, tints = 1.0, [colour(self.shared), self.style.colour]
        is_ruled, step = self.shared.random() < 0.35, log_uniform(self.shared, 0.06, 0.4)
        for index in range(self.shared.integers(1, 9)):
            outer -= max(step * self.shared.uniform(0.6, 1.4), 3.5 / self.size)
            if outer * self.size < 3:
                break
            if is_ruled:
                self.blend(self.band(outer, outer - 1.5 / self.size), tints[0])
            else:
                self.blend(self.patch.below(self.rho, outer), tints[index % 2] if step < 0.15 else colour(self.shared))
                self.outlines[outer] = False

    def hole(self) -> None:
        """Its wall shows as a crescent, and may have a chamfer."""
        depth = self.style.light * self.shared.uniform(0.35, 2)
        if self.shared.random() < 0.6:  # Of the same metal as its ground.
            self.fill[:] = self.canvas.pixels[self.patch.box].mean((0, 1))
        across = ((self.patch.u + 1j * self.patch.v) / self.style.light).imag
        streaks = np.cos(self.shared.uniform(1.5, 8) * across + self.shared.uniform(0, 7) + self.rng.normal(0, 0.5))
        thread = np.cos(self.shared.uniform(10, 30) * (self.facing + np.sqrt(np.clip(1 - across**2, 0, 1))))
        wall = self.shared.uniform(0.3, 0.95) + self.shared.uniform(0, 0.5) * streaks + \
            self.shared.choice([0, 0, 0.2]) * thread
        self.fill *= wall[..., None]
        floor = np.hypot(self.patch.u - np.float32(depth.real), self.patch.v - np.float32(depth.imag))
        self.blend(self.patch.below(floor, 0.95, self.shared.choice([1, 0.3 * self.size])),
                   colour(self.shared) * np.float32(self.shared.choice([0.15, 0.15, 1, 3])))
        if self.shared.random() < 0.35:
            sheen = self.shared.uniform(0, 80) * np.cos(self.patch.theta + self.shared.uniform(0, 7))
            self.blend(self.band(1, self.shared.uniform(0.75, 0.92)), colour(self.shared) + sheen[..., None])

    def wheel(self) -> None:
        """Or a dial: spokes or ticks within a rim."""
        rim, count = self.shared.uniform(0.65, 0.95), int(log_uniform(self.shared, 4, 50))
        gaps = self.patch.below(np.abs(np.sin(count * self.patch.theta / 2)) * self.rho * 2 / count,
                                self.shared.uniform(0.1, 0.8) / count)
        hub = self.shared.uniform(0.1, rim - 0.1)
        is_open = self.patch.below(self.rho, rim) * (1 - gaps) * (1 - self.patch.below(self.rho, hub))
        self.outlines |= {rim: False, hub: True}
        if self.shared.random() < 0.5:
            self.alpha, self.hides = self.alpha * (1 - is_open), False
        else:
            self.blend(is_open, colour(self.shared))

    def cylinder(self) -> None:
        """Its side is painted first. Its foot is a half outline."""
        drop = self.style.light * self.shared.uniform(0.15, 1.5)
        shift = self.matrix @ np.array([drop.real, drop.imag], np.float32)
        side = Patch(self.canvas.size, self.centre + shift / 2, self.matrix, 1.3 + abs(drop) / 2)
        place = (side.u + 1j * side.v) / self.style.light
        distance = np.hypot(np.maximum(np.abs(place.real) - abs(drop) / 2, 0), place.imag).astype(np.float32)
        shade = self.shared.uniform(0.3, 0.8) + 0.25 * np.cos(self.shared.uniform(1, 6) * place.imag + 1)
        self.canvas.paint(side.box, side.below(distance, 1), shade[..., None] * self.style.colour, True)
        if self.shared.random() < 0.4:
            bore = self.shared.uniform(0.4, 0.92)
            self.blend(self.patch.below(self.rho, bore), colour(self.shared))
            self.outlines[bore] = False

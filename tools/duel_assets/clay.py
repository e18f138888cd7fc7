"""Models a figure from rounded solids and paints it as a cel-shaded, inked sprite.

Space is in pixels: x to the right, y up, z towards the viewer.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .pixels import Floats, Mask, Ramp, shifted, spline

LIGHT = np.array([0.50, 0.66, 0.56])
NEIGHBOURS = ((1, 0), (-1, 0), (0, 1), (0, -1))

# Given places on a surface, says which of them are covered by a second material.
Cover = tuple[str, Callable[[Floats], Mask]]


@dataclass(frozen=True)
class Material:
    colors: Ramp  # ink, deep shadow, shadow, base, light, shine
    steps: Sequence[float] = (-0.15, 0.36, 0.80, 0.985)  # the light at which each tone begins


class Clay:
    """A depth buffer that remembers the material, body part and light of each pixel."""

    def __init__(self, size: tuple[int, int], origin: tuple[int, int], materials: Mapping[str, Material]) -> None:
        width, height = size
        self.materials = materials
        self.names = list(materials)
        self.x, self.y = np.meshgrid(np.arange(width) + 0.5 - origin[0], origin[1] - np.arange(height) - 0.5)
        self.depth = np.full((height, width), -1000.0)
        self.light = np.zeros((height, width))
        self.material = np.full((height, width), -1)
        self.part = np.zeros((height, width), int)
        self.parts = 0

    def next_part(self) -> None:
        """Solids added from here on are inked where they pass over earlier ones."""
        self.parts += 1

    def egg(self, center: Floats, axes: Floats, material: str, covers: Sequence[Cover] = (), glow: float = 0) -> None:
        """An ellipsoid with the given half-axes as rows. Covers get points of the unit sphere."""
        area = self._near(center[None], np.linalg.norm(axes, axis=1).max())
        to_unit = np.linalg.inv(axes)
        flat = np.stack([self.x[area] - center[0], self.y[area] - center[1]], -1) @ to_unit[:2]
        ray = to_unit[2]
        middle = -(flat @ ray) / (ray @ ray)
        half_chord = middle**2 - ((flat**2).sum(-1) - 1) / (ray @ ray)
        rise = middle + np.sqrt(np.maximum(half_chord, 0))
        place = flat + rise[:, None] * ray
        normal = place @ to_unit.T
        light = normal @ LIGHT / np.linalg.norm(normal, axis=1)
        self._put(area, np.where(half_chord > 0, center[2] + rise, -np.inf), light + glow, place, material, covers)

    def ball(self, center: Floats, radius: float, material: str, glow: float = 0) -> None:
        self.egg(center, np.eye(3) * radius, material, glow=glow)

    def tube(
        self,
        path: Sequence[Floats],
        radii: Sequence[float],
        material: str,
        covers: Sequence[Cover] = (),
        folds: float = 0,
        glow: float = 0,
    ) -> None:
        """A ball swept along a curve. Covers get the distance along it, from 0 to 1."""
        longest_span = np.linalg.norm(np.diff(path, axis=0), axis=1).max()
        centers = spline([list(point) for point in path], int(longest_span * 4) + 4)
        along = np.linspace(0, 1, len(centers))
        radius = np.interp(along, np.linspace(0, 1, len(radii)), radii)
        area = self._near(centers, radius.max())
        dx, dy = self.x[area][:, None] - centers[:, 0], self.y[area][:, None] - centers[:, 1]
        square = radius**2 - dx**2 - dy**2
        rise = np.sqrt(np.maximum(square, 0))
        depth = np.where(square > 0, centers[:, 2] + rise, -np.inf)
        pick = depth.argmax(1)
        at = np.arange(len(pick)), pick
        normal = np.stack([dx[at], dy[at], rise[at]], -1) / radius[pick, None]
        tangent = np.gradient(centers, axis=0)[pick]
        across = (normal[:, 0] * tangent[:, 1] - normal[:, 1] * tangent[:, 0]) / np.linalg.norm(tangent, axis=1)
        # Bands curve with the limb, as a cuff does when seen at an angle.
        place = along[(dx**2 + dy**2).argmin(1)] + 0.05 * normal[:, 2]
        creases = folds * np.sin(place * 15 + across * 3.5) * np.sin(place * 3 + across * 1.5 + 0.4)
        self._put(area, depth[at], normal @ LIGHT + creases + glow, place, material, covers)

    def paint(self) -> Image.Image:
        """Cel shades, casts shadows between parts, and inks every edge."""
        body = self.material >= 0
        tone = np.zeros_like(self.material)
        for number, material in enumerate(self.materials.values()):
            tone = np.where(self.material == number, 1 + np.digitize(self.light, material.steps), tone)
        tone = self._without_specks(tone)
        shadowed = self._behind(1, -2, 2.0) | self._behind(0, -2, 2.0)
        tone = np.where(shadowed, np.minimum(tone, 2), tone)
        material_of = self.material.copy()
        for dx, dy in NEIGHBOURS:
            tone = np.where(self._behind(dx, dy, 0.8), np.minimum(tone, 1), tone)
            tone = np.where(self._behind(dx, dy, 3.5), 0, tone)
            beside = shifted(self.material, dx, dy)
            material_of = np.where(~body & (beside >= 0), beside, material_of)
        palette = np.array([material.colors for material in self.materials.values()], np.uint8)
        pixels = palette[material_of, np.where(body, tone, 0)]
        pixels[material_of < 0] = 0
        return Image.fromarray(pixels)

    def _near(self, points: Floats, reach: float) -> Mask:
        low, high = points.min(0) - reach, points.max(0) + reach
        return (self.x > low[0]) & (self.x < high[0]) & (self.y > low[1]) & (self.y < high[1])

    def _put(self, area: Mask, depth: Floats, light: Floats, place: Floats, base: str, covers: Sequence[Cover]) -> None:
        material = np.full(len(depth), self.names.index(base))
        for name, where in covers:
            material[where(place)] = self.names.index(name)
        nearer = depth > self.depth[area]
        seen = area.copy()
        seen[area] = nearer
        self.depth[seen], self.light[seen] = depth[nearer], light[nearer]
        self.material[seen], self.part[seen] = material[nearer], self.parts

    def _behind(self, dx: int, dy: int, gap: float) -> Mask:
        return (shifted(self.part, dx, dy) != self.part) & (shifted(self.depth, dx, dy) > self.depth + gap)

    @staticmethod
    def _without_specks(tone: NDArray) -> NDArray:
        around = np.stack([shifted(tone, dx, dy) for dx, dy in NEIGHBOURS])
        agreed = np.sort(around, axis=0)[2]
        lonely = (around != tone).all(0) & ((around == agreed).sum(0) >= 3) & (agreed > 0)
        return np.where(lonely, agreed, tone)

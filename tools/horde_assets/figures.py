"""Renders little figures made of tapered rods, seen from above at a slant, in flat shades with an outline."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from duel_assets.pixels import Floats, Ramp, grid, outlined, shifted

Vector = tuple[float, float, float] | Floats  # to the figure's left, ahead of it, and up

SLANT = 0.42
LIGHT = np.array([-0.45, -0.65, 0.6])  # in the picture's x, y and depth


@dataclass(frozen=True)
class Rod:
    start: Vector
    end: Vector
    radii: tuple[float, float]
    colors: Ramp


def rod(start: Vector, end: Vector, colors: Ramp, radius: float, end_radius: float | None = None) -> Rod:
    return Rod(start, end, (radius, radius if end_radius is None else end_radius), colors)


def ball(center: Vector, colors: Ramp, radius: float) -> Rod:
    return rod(center, center, colors, radius)


def chain(points: list[Vector], colors: Ramp, radius: float, end_radius: float) -> list[Rod]:
    radii = np.linspace(radius, end_radius, len(points))
    return [rod(points[i], points[i + 1], colors, radii[i], radii[i + 1]) for i in range(len(points) - 1)]


def moved(rods: list[Rod], by: Vector = (0, 0, 0), yaw: float = 0, pitch: float = 0, scale: float = 1) -> list[Rod]:
    """Tips rods forward by `pitch`, turns them left by `yaw`, scales them and then moves them."""
    tip = np.array([[1, 0, 0], [0, np.cos(pitch), np.sin(pitch)], [0, -np.sin(pitch), np.cos(pitch)]])
    turn = np.array([[np.cos(yaw), np.sin(yaw), 0], [-np.sin(yaw), np.cos(yaw), 0], [0, 0, 1]])
    matrix = turn @ tip * scale
    return [
        replace(r, start=matrix @ r.start + by, end=matrix @ r.end + by, radii=(r.radii[0] * scale, r.radii[1] * scale))
        for r in rods
    ]


def _project(point: Vector) -> Floats:
    x, y, z = point
    return np.array([x, y * np.sin(SLANT) - z * np.cos(SLANT), y * np.cos(SLANT) + z * np.sin(SLANT)])


def render(rods: list[Rod], size: tuple[int, int], feet: tuple[int, int]) -> Image.Image:
    x, y = grid(*size)
    x, y = x + 0.5 - feet[0], y + 0.5 - feet[1]
    depth, light, owner = np.full(x.shape, -np.inf), np.zeros(x.shape), np.full(x.shape, -1)
    for number, part in enumerate(rods):
        start, end = _project(part.start), _project(part.end)
        for t in np.linspace(0, 1, 1 + int(np.linalg.norm(end - start) * 2)):
            center, radius = start + (end - start) * t, part.radii[0] + (part.radii[1] - part.radii[0]) * t
            dx, dy = x - center[0], y - center[1]
            height = np.sqrt(np.maximum(radius**2 - dx**2 - dy**2, 0))
            nearer = (height > 0) & (center[2] + height > depth)
            depth[nearer], owner[nearer] = center[2] + height[nearer], number
            light[nearer] = ((dx * LIGHT[0] + dy * LIGHT[1] + height * LIGHT[2]) / radius)[nearer]
    steps = np.digitize(light, (0.1, 0.5, 0.88))
    # What lies just behind a nearer part is in its shadow, which keeps small shapes apart.
    for dx, dy in ((0, -1), (-1, 0), (1, 0)):
        steps[(shifted(depth, dx, dy) > depth + 3.5) & (shifted(owner, dx, dy) != owner)] = 0
    pixels = np.zeros((*x.shape, 4), np.uint8)
    for number, part in enumerate(rods):
        mine = owner == number
        pixels[mine] = np.array(part.colors, np.uint8)[steps[mine] * len(part.colors) // 4]
    return outlined(Image.fromarray(pixels))

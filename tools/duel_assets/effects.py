"""Sparks, dust, flames and projectiles: short loops and bursts, centred in their frames."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from .clay import Clay, Material
from .pixels import Floats, Ramp, blank, grid, noise, outlined, polygon, ramp, shade, sheet, stamp

SIZE = 64
FRAMES = 6
FIRE = ramp("b02028 f05828 ff9838 ffe070 ffffff")
ICE = ramp("2850c8 38a0f8 90e8ff ffffff")
JADE = ramp("109070 38e0a0 b0ffd8 ffffff")
GOLD = ramp("a86c20 e0a830 f8dc68 ffffff")
DUST = ramp("786070 a89090 d8c0b0")


def _polar(squash: float = 1) -> tuple[Floats, Floats]:
    x, y = grid(SIZE, SIZE)
    x, y = (x - 31.5) / squash, y - 31.5
    return np.hypot(x, y), np.arctan2(y, x)


def _rays(age: float, count: int, reach: float, seed: int) -> Floats:
    """Needles that fly outwards and thin away."""
    radius, angle = _polar()
    heat = np.full(radius.shape, -1.0)
    for number, (jitter, length) in enumerate(np.random.default_rng(seed).random((count, 2))):
        turn = angle - (number + jitter * 0.7) * 2 * np.pi / count
        tip = reach * (0.55 + 0.45 * length) * min(1, 0.85 + age)
        tail = tip * age**0.8 * 0.95 - 4 * (1 - age)
        along = (radius * np.cos(turn) - tail) / (tip - tail)
        width = np.minimum(along * 3, (1 - along) * 1.4) * reach / 7 * (1.15 - age)
        heat = np.maximum(heat, (width - np.abs(radius * np.sin(turn))) / 2)
    return heat


def _burst(age: float, reach: float, colors: Ramp, seed: int) -> Image.Image:
    radius, _ = _polar()
    ring = (2.6 * (1 - age * 1.3) - np.abs(radius - reach * (0.1 + age * 0.8))) / 2.5
    core = (reach * (0.3 - age) - radius) / 3
    heat = np.maximum.reduce([_rays(age, 9, reach, seed), ring, core])
    return shade(heat + 0.3 - age * 0.2, colors, 0, heat > 0)


def _shield(age: float) -> Image.Image:
    radius, angle = _polar(0.5)
    wall = (5 * (1 - age) * np.cos(angle * 0.6) - np.abs(radius - 12 - age * 14)) / 3
    heat = np.maximum(wall, _rays(age, 6, 18, 3))
    return shade(heat + 0.2, ICE, 0, heat > 0)


def _star(age: float) -> Image.Image:
    x, y = grid(SIZE, SIZE)
    radius, _ = _polar()
    cross = (5.8 * (1 - age**2) - np.sqrt(np.abs(x - 31.5)) - np.sqrt(np.abs(y - 31.5))) * (1 - age)
    heat = np.maximum(cross, (2.4 - age * 1.8 - np.abs(radius - 10 - age * 23)) / 1.6)
    return shade(heat + 0.1, JADE, 0, heat > 0)


def _dust(age: float) -> Image.Image:
    x, y = grid(SIZE, SIZE)
    image = blank(SIZE, SIZE)
    for way, size in ((-1, 5), (1, 5), (-0.6, 7), (0.6, 7), (-0.2, 5), (0.25, 4)):
        dx, dy = x - 32 - way * (12 + age * 17), y - 30 + age * size * 1.2
        radius = size * (1 - age * 0.85)
        stamp(image, shade(0.55 + (dx - dy) / radius * 0.4, DUST, 0, np.hypot(dx, dy) < radius), 0, 0)
    return image


def _licks(age: float, seed: int) -> Floats:
    """Noise that flows to the left, and loops."""
    return np.roll(noise(SIZE, SIZE, (11, 4), seed), -round(age * SIZE), axis=1)


def _fireball(age: float) -> Image.Image:
    x, y = grid(SIZE, SIZE)
    behind = np.maximum(36 - x, 0)
    heat = 1 - np.hypot(np.maximum(x - 36, 0) + behind * 0.22, y - 31.5) / 12 - _licks(age, 5) * behind / 42
    return shade(heat * 1.7, FIRE, 0, heat > 0)


def _flame(age: float) -> Image.Image:
    x, y = grid(SIZE, SIZE)
    above = np.maximum(29 - y, 0)
    heat = 1 - np.hypot(x - 31.5, above * 0.27) / 8 - _licks(age, 9).T * above / 30
    return shade(heat * 1.25, FIRE, 0, (heat > 0) & (y < 32))


def _quake(age: float) -> Image.Image:
    """Shards of the floor, thrown up by a wave of blue light."""
    x, y = grid(SIZE, SIZE)
    crest = 30 * np.exp(-(((x - 42) / np.where(x > 42, 7, 22)) ** 2))
    heat = (crest * (1.2 - _licks(age, 2).T * 0.7) - (44 - y)) / 16
    image = shade(heat, ICE, 0, (heat > 0.1) & (y < 45))
    for number in range(3):
        life = (age + number) / 3
        middle, height = 46 - life * 38, 5 + 17 * np.sin(life**0.6 * np.pi)
        shard = polygon((SIZE, SIZE), [(middle - 6, 45), (middle + 3, 44 - height), (middle + 6, 45)])
        lit = x - middle > (45 - y) / height * 4 - 1
        stamp(image, outlined(shade(0.1 + 0.6 * lit + 0.3 * (y < 50 - height), DUST, 0, shard)), 0, 0)
    return image


def _brazier(age: float) -> Image.Image:
    clay = Clay((SIZE, SIZE), (32, 32), {"bronze": Material(ramp("180c1c 402028 6c3c28 a86c30 e0a850 ffe098"))})
    clay.tube([np.array([0, -4, 0]), np.array([0, -10, 0])], [2, 2, 4.5], "bronze")
    clay.next_part()
    clay.egg(np.array([0, -1.5, 5]), np.diag([9.5, 5, 6]), "bronze", glow=0.2)
    image = clay.paint()
    image.paste(0, (0, 0, SIZE, 31))
    image.paste(0, (0, 43, SIZE, SIZE))
    stamp(image, _flame(age), 0, 0)
    return image


ROWS: list[Callable[[float], Image.Image]] = [
    lambda age: _burst(age, 19, FIRE[1:], 1),
    lambda age: _burst(age, 31, FIRE, 2),
    _shield,
    _star,
    lambda age: _burst(age, 22, GOLD, 4),
    _dust,
    _fireball,
    _quake,
    _brazier,
]


def effects() -> Image.Image:
    """One effect a row, in the order that the cart's view/effects.lua names them."""
    return sheet([row(frame / FRAMES) for row in ROWS for frame in range(FRAMES)], FRAMES)

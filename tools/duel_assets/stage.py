"""The temple terrace, in layers that scroll at different speeds, at dusk and at night."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from .pixels import Floats, Ramp, blank, fill, grid, noise, outlined, polygon, ramp, shade, shifted, solid, stamp

HORIZON = 146  # where the floor begins
RUINS_WIDTH = 464
FLOOR = (640, 34)


@dataclass(frozen=True)
class Hour:
    sky: Ramp
    orb: Ramp
    orb_at: tuple[int, int, int]  # x, y, radius
    stars: int
    cloud: Ramp
    far: Ramp
    near: Ramp
    stone: Ramp
    leaves: Ramp
    cloth: Ramp


HOURS = {
    "dusk": Hour(
        sky=ramp("201848 30205c 48286c 683078 8c3c7c b44c78 d86470 f08468 f8a868 ffd080"),
        orb=ramp("ffc070 ffe098 fff8d0"), orb_at=(168, 78, 25), stars=30,
        cloud=ramp("482868 703878 b05078 f08070 ffc088"),
        far=ramp("68407c 7c4884 985488 b86488 e08888 ffc0a0"),
        near=ramp("302050 402860 54346c 704078 a05880"),
        stone=ramp("1c1430 30203c 483050 644060 885868 b47c74 e0a888"),
        leaves=ramp("141428 1c2438 283c44 486050"),
        cloth=ramp("300c28 581430 842038 b03840 e8a048"),
    ),
    "night": Hour(
        sky=ramp("080818 0c1028 101838 142048 182c58 1c3868 244878 2c5c88 3c7498 5490a8"),
        orb=ramp("90b0c8 c8e0e8 f0fcf8"), orb_at=(196, 56, 19), stars=170,
        cloud=ramp("243860 304c78 446890 6890b0 a0c0d0"),
        far=ramp("1c3058 243c68 2c5078 3c6488 6090b0 b0d8e0"),
        near=ramp("0c1430 141c40 1c2c50 284068 406488"),
        stone=ramp("0c0c20 181c34 282c48 3c4060 545c78 788498 a8b8c0"),
        leaves=ramp("080c18 0c1824 142c34 284c4c"),
        cloth=ramp("180c28 341440 542058 783870 d09850"),
    ),
}  # fmt: skip


def sky(hour: Hour) -> Image.Image:
    x, y = grid(320, 112)
    orb_x, orb_y, radius = hour.orb_at
    distance = np.hypot(x - orb_x, y - orb_y)
    image = shade(y / 124 + 0.3 * np.exp(-distance / 42), hour.sky, 0.55)
    random = np.random.default_rng(4)
    for star_x, depth, bright in random.random((hour.stars, 3)):
        image.putpixel((int(star_x * 320), int(depth**2 * min(90, hour.stars))), hour.orb[int(bright**3 * 3)])
    marks = noise(320, 112, (9, 7), 5) if hour.stars > 100 else (y - orb_y + radius) / (2 * radius)
    stamp(image, shade(1.25 - marks, hour.orb, 0.5, distance < radius), 0, 0)
    return image


def clouds(hour: Hour) -> Image.Image:
    """Tiles sideways. The light comes from below."""
    _, y = grid(320, 56)
    density = noise(320, 56, (70, 9), 11) + 0.3 * noise(320, 56, (18, 4), 12) + 0.1 * noise(320, 56, (6, 3), 13)
    density -= 0.6 * np.abs(y / 28 - 1) ** 3
    light = (density - shifted(density, 0, 2)) * 1.5 + y / 130 + 0.18
    return shade(light, hour.cloud, 0.4, density > 0.82)


def _range(peaks: list[tuple[int, int]], colors: Ramp, seed: int, snow: float) -> Image.Image:
    """Mountains, each with a lit side that faces the middle of the sky."""
    width, height = 360, 84
    x, y = grid(width, height)
    image = blank(width, height)
    crags = noise(width, height, (11, 9), seed) + 0.5 * noise(width, height, (4, 5), seed + 1) - 0.75
    for peak_x, peak_y in peaks:
        depth = y - peak_y
        inside = depth > np.abs(x - peak_x) * 0.72 + crags[0] * 6
        spine = (x - peak_x) * np.sign(185 - peak_x) + crags * np.minimum(depth, 22) * 1.1
        level = 0.12 + 0.38 * (spine > 0) + snow * (depth + crags * 16 < 13) + 0.25 * ~shifted(inside, 0, -1)
        haze = np.clip((depth - 14) / 34, 0, 1)
        stamp(image, shade(level * (1 - haze) + 0.42 * haze, colors, 0.45, inside), 0, 0)
    return image


def mountains(hour: Hour) -> Image.Image:
    image = _range([(120, 22), (236, 26), (66, 4), (306, 8), (8, 20), (180, 42), (352, 24)], hour.far, 21, 0.45)
    stamp(image, _range([(98, 44), (268, 42), (30, 38), (150, 58), (214, 60), (338, 46)], hour.near, 31, 0), 0, 0)
    return image


def _wear(width: int, height: int, seed: int) -> Floats:
    return (noise(width, height, (9, 6), seed) - 0.5) * 0.13 - 0.14 * (noise(width, height, (3, 2), seed + 1) > 0.9)


def _block(hour: Hour, width: int, height: int, seed: int, level: float = 0.45) -> Image.Image:
    x, y = grid(width, height)
    bevel = 0.32 * (y == 0) + 0.12 * (x == width - 1) - 0.25 * (y == height - 1) - 0.18 * (x == 0)
    return shade(level + bevel + _wear(width, height, seed), hour.stone, 0.3)


def _column(image: Image.Image, hour: Hour, middle: int, top: int, whole: bool) -> None:
    """A fluted column, lit from the middle of the stage. A broken one has a jagged top and no capital."""
    height = 120 - top
    x, y = grid(22, height)
    across = (x - 10.5) / (9 + y / 50) * np.sign(RUINS_WIDTH / 2 - middle)
    flutes = np.cos(np.arcsin(np.clip(across, -1, 1)) * 11) * 0.09
    level = 0.42 + 0.27 * across + 0.3 * (across > 0.8) + flutes - 0.2 * ((height - y) % 27 == 0)
    edge = 0 if whole else noise(22, height, (5, 400), middle) * 9 + x / 3
    level = level + _wear(22, height, middle) + 0.3 * (y < edge + 2) * (not whole)
    stamp(image, shade(level, hour.stone, 0.3, (np.abs(across) <= 1) & (y >= edge)), middle - 11, top)
    courses = [(26, 4, 116), (30, 5, 120)] + [(22, 3, top - 2), (26, 3, top - 5), (30, 5, top - 10)] * whole
    for width, thickness, row in courses:
        stamp(image, _block(hour, width, thickness, row), middle - width // 2, row)


def _cypress(image: Image.Image, hour: Hour, middle: int, height: int) -> None:
    x, y = grid(26, height)
    tufts = noise(26, height, (3, 5), middle)
    across = (x - 13) / (np.sin((y / height) ** 0.75 * 2.5) * 8 + 0.1 + tufts * 3)
    light = 0.3 + 0.4 * across * np.sign(RUINS_WIDTH / 2 - middle) + (tufts - 0.5) * 0.7
    stamp(image, shade(light, hour.leaves, 0, np.abs(across) < 1), middle - 13, 130 - height)


def _banner(image: Image.Image, hour: Hour, middle: int) -> None:
    x, y = grid(22, 52)
    cloth = polygon((22, 52), [(0, 0), (21, 0), (21, 51), (11, 43), (0, 51)])
    banner = shade(0.42 + 0.2 * np.sin(x * 0.62 + y * 0.05), hour.cloth, 0.3, cloth)
    fill(banner, cloth & ((x == 2) | (x == 19) | ~shifted(cloth, 0, 2)), hour.cloth[4])
    flame = [(11, 12), (12, 18), (15, 16), (16, 25), (13, 30), (9, 30), (6, 26), (7, 20), (9, 22)]
    fill(banner, polygon((22, 52), flame), hour.cloth[4])
    fill(banner, polygon((22, 52), [(11, 23), (13, 27), (11, 29), (9, 27)]), hour.cloth[2])
    stamp(image, banner, middle - 11, 28)


def _parapet(image: Image.Image, hour: Hour) -> None:
    for left in range(0, RUINS_WIDTH, 29):
        stamp(image, _block(hour, 29, 4, left, 0.55), left, 125)
        stamp(image, _block(hour, 29, 6, left + 1, 0.36), left, 140)
    stamp(image, _block(hour, RUINS_WIDTH, 11, 3, 0.18).crop((0, 1, RUINS_WIDTH, 11)), 0, 130)
    draw = ImageDraw.Draw(image)
    draw.line((0, 129, RUINS_WIDTH, 129), hour.stone[0])
    meander = [(0, 6), (0, 0), (8, 0), (8, 4), (4, 4), (4, 2), (2, 2), (2, 6), (10, 6)]
    for left in range(0, RUINS_WIDTH, 10):
        draw.line([(left + dx, 131 + dy) for dx, dy in meander], hour.stone[3])


def ruins(hour: Hour) -> Image.Image:
    image = blank(RUINS_WIDTH, HORIZON)
    for middle, height in ((48, 62), (114, 74), (127, 48), (340, 56), (352, 80), (420, 58)):
        _cypress(image, hour, middle, height)
    stones = blank(RUINS_WIDTH, HORIZON)
    for middle in (54, 410):
        _banner(stones, hour, middle)
    for middle, top in ((20, 38), (88, 38), (376, 38), (444, 38), (158, 78), (306, 78), (268, 102)):
        _column(stones, hour, middle, top, whole=top < 100)
    for left in (-14, 20, 54, 72, 358, 392, 426, 444):
        stamp(stones, _block(hour, 34, 10, left + 20), left, 18)
    for left in (*range(-4, 80, 12), *range(384, RUINS_WIDTH, 12)):
        stamp(stones, _block(hour, 12, 9, left + 9, 0.3 + 0.15 * (left // 12 % 2)), left, 9)
    for left, width in ((0, 70), (396, 68)):
        stamp(stones, _block(hour, width, 4, left, 0.55), left, 5)
    _parapet(stones, hour)
    ivy = noise(RUINS_WIDTH, HORIZON, (22, 30), 8) + 0.4 * noise(RUINS_WIDTH, HORIZON, (2.5, 2.5), 9)
    leaves = shade(noise(RUINS_WIDTH, HORIZON, (2, 2), 10) + 0.15, hour.leaves, 0, solid(stones) & (ivy > 1.08))
    stamp(stones, leaves, 0, 0)
    stamp(image, outlined(stones, hour.stone[0]), 0, 0)
    return image


def floor(hour: Hour) -> Image.Image:
    """Flagstones in perspective. The cart scrolls each strip at its own speed, which keeps them so."""
    x, y = grid(*FLOOR)
    scale = 0.75 + y / 88  # 1 on the row where the fighters stand
    u = (x - FLOOR[0] / 2) / scale / 44
    course = np.digitize(y, [3, 7, 12, 19, 28])
    u = u + course % 2 * 0.5
    stone = np.random.default_rng(2).random((6, 32))[course, np.floor(u).astype(int)]
    joint = (course != shifted(course, 0, 1)) | (np.floor(u) != np.floor(shifted(u, 1, 0)))
    level = 0.5 + 0.13 * stone + 0.16 * np.exp(-(((x - 320) / 120) ** 2)) - 0.32 * np.exp(-y / 3.5)
    level += 0.12 * shifted(joint, 0, -1) - 0.27 * joint + (noise(*FLOOR, (16, 2.5), 6) - 0.5) * 0.13
    cracks = (np.abs(noise(*FLOOR, (26, 7), 14) - 0.5) < 0.018) & (stone > 0.6)
    return shade(level - 0.2 * cracks, hour.stone, 0.35)


def terrace(hour: Hour) -> Image.Image:
    """All the layers in one picture, as the cart shows them from the middle of the stage."""
    image = blank(320, 180)
    for layer, x, y in ((sky, 0, 0), (clouds, 0, 26), (mountains, -20, 46), (ruins, -72, 0), (floor, -160, HORIZON)):
        stamp(image, layer(hour), x, y)
    return image

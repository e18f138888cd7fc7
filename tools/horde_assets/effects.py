"""Flames, slashes, sparks, light and icons."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from duel_assets.lettering import FIRE
from duel_assets.pixels import blank, from_text, grid, noise, outlined, ramp, rgb, shade, sheet, stamp

BLADE = ramp("5878d8 a0d0ff ffffff")
SMOKE = ramp("484068 7870a0 b8b0d0 f0f0ff")
GHOST = ramp("187878 30c8b0 80ffe0 ffffff")
SIDE, STEPS = 64, 5


def polar(side: int = SIDE, squash: float = 1) -> tuple[np.ndarray, np.ndarray]:
    x, y = grid(side, side)
    x, y = x + 0.5 - side / 2, (y + 0.5 - side / 2) * squash
    return np.hypot(x, y), np.arctan2(y, x)


def flame(phase: float) -> Image.Image:
    x, y = grid(16, 20)
    tongues = np.roll(noise(20, 16, (6, 3), 4).T, -round(phase * 20), axis=0)
    heat = 1 - np.hypot((x - 7.5) / 6.5, (y - 16) / np.where(y < 16, 19, 4)) - tongues * 0.5 * (1 - y / 22)
    return shade(heat * 1.25, FIRE, mask=heat > 0.04)


def slash(turn: float) -> Callable[[float], Image.Image]:
    def frame(age: float) -> Image.Image:
        radius, angle = polar()
        along = ((angle - turn + np.pi) % (2 * np.pi) - np.pi) / 2.7 + 0.5
        along = (along - age * 0.8) / (1 - age * 0.8)
        thickness = np.sin(np.clip(along, 0, 1) ** 1.6 * np.pi) * 11 * (1 - age * 0.8)
        depth = 27 + age * 3 - radius
        return shade(1.25 - depth / np.maximum(thickness, 0.1), BLADE, mask=(depth > 0) & (depth < thickness - 0.3))

    return frame


def spark(age: float) -> Image.Image:
    radius, angle = polar()
    reach = (3 + 9 * np.abs(np.cos(angle * 3 + 0.6)) ** 8) * (0.8 + age * 0.7)
    return shade(1.3 - radius / 14 - age * 0.5, FIRE, mask=(radius < reach) & (radius > age * 13))


def puff(age: float) -> Image.Image:
    image, (x, y) = blank(SIDE, SIDE), grid(SIDE, SIDE)
    for lobe in range(7):
        bearing, size = lobe * 2.4, (5.5 - lobe % 3) * (1 - age * 0.85)
        dx, dy = x - 32 - np.cos(bearing) * (4 + age * 9), y - 32 - np.sin(bearing) * (3 + age * 6) + age * 6
        stamp(image, shade(0.8 - age * 0.5 - (dx + dy) / size * 0.25, SMOKE, mask=np.hypot(dx, dy) < size), 0, 0)
    return image


def bolt(age: float) -> Image.Image:
    radius, angle = polar()
    reach = 4.2 + np.sin(angle * 3 + age * 2 * np.pi)
    return outlined(shade(1.3 - radius / reach, GHOST, mask=radius < reach))


def effects() -> Image.Image:
    """A row for each of: a slash to the right, down and up, a spark, a puff and a bolt."""
    rows = (slash(0), slash(np.pi / 2), slash(-np.pi / 2), spark, puff, bolt)
    return sheet([row(step / STEPS) for row in rows for step in range(STEPS)], STEPS)


def fire_ring() -> Image.Image:
    radius, angle = polar(128, 1.2)
    frames = []
    for age in np.linspace(0, 1, STEPS):
        front = 24 + 34 * age**0.7 + 2.5 * np.sin(angle * 13 + age * 6) + 1.5 * np.sin(angle * 21)
        depth = (front - radius) / (19 - 15 * age)
        frames.append(shade(1.1 - depth - age * 0.4, FIRE, 0.5, (depth > 0) & (depth < 1)))
    return sheet(frames, STEPS)


def glow() -> Image.Image:
    """Firelight, to be added to the ground."""
    radius, _ = polar(96, 1.3)
    colors = ramp("000000 100400 200c00 301400 482000")
    return sheet([shade(1 - radius / reach, colors, 0.6, radius < reach * 0.95) for reach in (48, 45)], 2)


ICON_COLORS = {
    letter: rgb(code)
    for letter, code in zip(
        "wsgyorRbBntk",
        "ffffff c0d0f0 7080a8 ffd848 f08828 f04050 982040 68b8ff 3060d0 905830 60e8c0 483858".split(),
        strict=True,
    )
}
ICONS = [
    ".rr.rr. rwrrrrR rrrrrrR .rrrrR. ..rrR.. ...R...",
    ".rr.kk. rwrrkkk rrrrkkk .rrrkk. ..rrk.. ...R...",
    ".kk.kk. kkkkkkk kkkkkkk .kkkkk. ..kkk.. ...k...",
    "..o.. .oo.. .oyo. oywyo oywyo .oyo.",
    "........ww .......wsg ......wsg. .....wsg.. .y..wsg... .yywsg.... ..yyg..... .nnyyo.... nn..oo.... yn........",
    ".rrr..rrr. rwwrrrrrrR rwrrrrrrrR rrrrrrrrrR rrrrrrrrRR .rrrrrrRR. ..rrrrRR.. ...rrRR... ....RR....",
    "ww...nnn.. wsww.nyn.. .sswwnnn.. ..gssnyn.. ....gnnn.. .....nynn. .....nnnnn ....yyyyyo",
    "....o..... ...oo..o.. ...oyo.oo. .o.oyyooo. .ooyyyyoo. ooyywwyyoo oyywwwwyyo oyywwwwyyo .oyywwyyo. ..oooooo..",
    ".....wb... ....wbB... ...wbB.... ..wbB..... .wbbbbbB.. ....wbB... ...wbB.... ..wbB..... ..bB...... .B........",
    "yyyyyyyyyo yBbbwwbbBo yBbbwwbbBo yBwwwwwwBo yBbbwwbbBo .yBbwwbBo. .yBbbbbBo. ..yBBBBo.. ...yooo...",
]


def icons() -> Image.Image:
    """A whole, half and empty heart, an ember, and then the six gifts."""
    frames = [blank(12, 12) for _ in ICONS]
    for frame, text in zip(frames, ICONS, strict=True):
        icon = from_text(text, ICON_COLORS)
        stamp(frame, icon, (12 - icon.width) // 2, (12 - icon.height) // 2)
    return sheet([outlined(frame) for frame in frames], len(frames))

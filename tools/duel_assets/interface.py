"""The frame of the health bars, their fillings, and the backdrop of the menus."""

import numpy as np
from PIL import Image

from .pixels import (
    INK,
    Mask,
    blank,
    fill,
    from_text,
    grid,
    noise,
    outlined,
    polygon,
    ramp,
    shade,
    sheet,
    shifted,
    stamp,
)

GOLD = ramp("6c3c18 a86c20 e0a830 f8dc68")
BAR = (116, 8)


def _framed(image: Image.Image, shape: Mask) -> None:
    """A bevelled gold rim around a dark well."""
    well = shape & shifted(shape, 1, 0) & shifted(shape, -1, 0) & shifted(shape, 0, 1) & shifted(shape, 0, -1)
    rim = shade(0.6 + 0.4 * ~shifted(shape, 0, -1) - 0.3 * ~shifted(shape, 0, 1), GOLD, 0, shape)
    fill(rim, well, INK)
    stamp(image, outlined(rim), 0, 0)


def hud() -> Image.Image:
    size = (320, 32)
    image = blank(*size)
    for corners in ([(26, 5), (147, 5), (147, 16), (26, 16)], [(2, 3), (27, 3), (27, 28), (2, 28)]):
        half = polygon(size, corners)
        _framed(image, half | half[:, ::-1])
    half = polygon(size, [(160, 2), (150, 2), (146, 6), (146, 19), (153, 24), (160, 27)])
    _framed(image, half | half[:, ::-1])
    for left in (29, 175):
        stamp(image, shade(grid(*BAR)[1] / BAR[1], ramp("181028 201838 282040 302850"), 0.4), left, 7)
    return image


def bars() -> Image.Image:
    """Health, low health and recent damage."""
    x, y = grid(*BAR)
    gloss = np.array([0.7, 1, 0.7, 0.55, 0.5, 0.45, 0.3, 0.05])[y.astype(int)] + (x / BAR[0] - 0.5) * 0.2
    fillings = (
        "c06818 f0a020 ffd038 fff078 ffffe0",
        "b03010 e85818 ff8830 ffb860 fff0c0",
        "701020 a81828 d82830 f04848 ff8878",
    )
    return sheet([shade(gloss, ramp(colors), 0.4) for colors in fillings], 1)


def round_marks() -> Image.Image:
    """A flame, unlit and lit."""
    art = "......... ....a.... ....aa... ..a.aba.. ..aabba.. .aabbbaa. .abbccba. .abcccba. ..abcba.. ........."
    colors = (ramp("403860 302850 302850"), ramp("f05828 ffb038 fff8c0"))
    return sheet([outlined(from_text(art, dict(zip("abc", tones, strict=True)))) for tones in colors], 2)


def backdrop() -> Image.Image:
    """Rays of red and of blue that meet in the middle."""
    x, y = grid(320, 180)
    angle = np.arctan2(y - 80, np.abs(x - 159.5))
    level = 0.75 - np.hypot(np.abs(x - 160) - 104, y - 74) / 150 + 0.13 * (np.sin(angle * 22) > 0)
    level += (noise(320, 180, (30, 12), 3) - 0.5) * 0.16
    image = shade(level, ramp("140c1c 280c24 48102c 701830 a02830 d04830"), 0.6)
    stamp(image, shade(level, ramp("140c1c 141434 182050 1c3478 2450a0 3078c8"), 0.6, x >= 160), 0, 0)
    return image

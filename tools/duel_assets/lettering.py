"""A chiselled alphabet drawn from strokes, for the logo, the banners and the headings."""

from itertools import pairwise

import numpy as np
from PIL import Image

from .pixels import INK, Floats, Ramp, blank, fill, grid, grown, noise, outlined, ramp, shade, sheet, shifted, stamp

# Each word is a stroke through points of a grid 4 wide and 6 high, two digits a point.
STROKES = {
    "A": "060110304146 0444", "B": "00304142334445360600 0333", "C": "4130100105163645", "D": "00304145360600",
    "E": "40000646 0333", "F": "400006 0333", "G": "40100105164643 4333", "H": "0006 4046 0343", "I": "2026",
    "J": "4045361605", "K": "0006 40412303 234546", "L": "000646", "M": "0600335056", "N": "06004640",
    "O": "103041453616050110", "P": "06003041433404", "Q": "103041453616050110 2446", "R": "06003041423303 234546",
    "S": "401001021333444536 3606", "T": "0040 2026", "U": "000516364540", "V": "0003264340", "W": "0006335650",
    "X": "00014546 40410506", "Y": "0002234240 2326", "Z": "0040410506 0646", "0": "103041453616050110",
    "1": "112026 1636", "2": "011030414204 040646", "3": "003041423323 33444536 3606", "4": "000444 4046",
    "5": "40000333444536 3606", "6": "30100105163645443303", "7": "0040412426",
    "8": "103041423313020110 1304051636454433", "9": "16364541301001021343", ".": "2626", "!": "2023 2626", " ": "",
}  # fmt: skip
CHARACTERS = "".join(STROKES)

FIRE = ramp("a01820 e04020 f88020 ffc038 fff090 ffffff")
STEEL = ramp("b0a0b8 d8d0e0 f4f0f8 ffffff")


def _distance(strokes: str, x: Floats, y: Floats, unit: tuple[float, float]) -> Floats:
    """To the nearest stroke, in an eight-sided metric that cuts the corners."""
    nearest = np.full(x.shape, np.inf)
    for stroke in strokes.split():
        points = np.array([int(digit) for digit in stroke]).reshape(-1, 2) * unit
        for a, b in pairwise(points):
            for px, py in np.linspace(a, b, 64):
                dx, dy = np.abs(x - px), np.abs(y - py)
                nearest = np.minimum(nearest, np.maximum(np.maximum(dx, dy), (dx + dy) * 0.62))
    return nearest


def glyph(character: str, unit: tuple[float, float], weight: float, slant: float, colors: Ramp) -> Image.Image:
    """One bevelled letter, with an outline and a drop shadow."""
    body = 6 * unit[1]
    margin = int(weight) + 1
    width, height = round(5 * unit[0] + body * slant + 2 * margin + 3), round(body + 2 * margin + 3)
    x, y = grid(width, height)
    x, y = x - margin - (body + margin - y) * slant, y - margin
    inside = _distance(STROKES[character], x, y, unit) <= weight
    level = 0.88 - (y + weight) / (body + 2 * weight) * 0.72
    if weight > 2:
        level += 0.3 * ~(shifted(inside, 0, -1) & shifted(inside, -1, 0))
        level -= 0.3 * ~(shifted(inside, 0, 1) & shifted(inside, 1, 0))
    image = blank(width, height)
    fill(image, shifted(grown(inside), 0, -1) & (y > 0), INK)
    stamp(image, outlined(shade(level, colors, 0.5 * (weight > 2), inside)), 0, 0)
    return image


def banner_font() -> Image.Image:
    return sheet([glyph(character, (3.2, 3.5), 2.8, 0.0, FIRE) for character in CHARACTERS], 13)


def heading_font(colors: Ramp = STEEL) -> Image.Image:
    return sheet([glyph(character, (1.5, 1.5), 1.05, 0.0, colors) for character in CHARACTERS], 13)


def logo(phase: float) -> Image.Image:
    """The word DUEL, burning. `phase` runs from 0 to 1 over the flames' loop."""
    width, height = 184, 84
    word = blank(width, height)
    for place, letter in enumerate("DUEL"):
        stamp(word, glyph(letter, (6.5, 6.0), 5.6, 0.22, FIRE), 7 + place * 40, 28)
    heat = np.array(word)[..., 3] / 255.0
    for _ in range(26):
        below = (shifted(heat, 0, 1) * 2 + shifted(heat, -1, 1) + shifted(heat, 1, 1)) / 4
        heat = np.maximum(heat, below - 0.028)
    tongues = np.roll(noise(height, width, (21, 6), 7).T, -round(phase * height), axis=0)
    heat = heat - np.clip(tongues, 0.1, 1) * 0.75
    flames = shade(heat * 1.3, ramp("500c38 901830 d03020 f87020"), 0.3, heat > 0.05)
    stamp(flames, outlined(word), 0, 0)
    return flames

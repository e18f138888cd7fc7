"""Small pixel-art operations on Pillow images, shared by every generator."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Color = tuple[int, int, int, int]
Point = tuple[float, float]
Ramp = Sequence[Color]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def rgb(code: str) -> Color:
    red, green, blue = bytes.fromhex(code)
    return red, green, blue, 255


def ramp(codes: str) -> list[Color]:
    """Colours from darkest to lightest, written as hex words."""
    return [rgb(code) for code in codes.split()]


INK = rgb("140c1c")


def blank(width: int, height: int) -> Image.Image:
    return Image.new("RGBA", (width, height))


def from_text(art: str, key: Mapping[str, Color]) -> Image.Image:
    """One pixel a character; a dot is transparent."""
    rows = art.split()
    image = blank(max(map(len, rows)), len(rows))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                image.putpixel((x, y), key[letter])
    return image


def shifted(values: NDArray, dx: int, dy: int) -> NDArray:
    """Each pixel's neighbour at (dx, dy), repeating the edge."""
    height, width = values.shape[:2]
    rows = np.clip(np.arange(height) + dy, 0, height - 1)
    return values[rows][:, np.clip(np.arange(width) + dx, 0, width - 1)]


def grown(mask: Mask) -> Mask:
    return mask | shifted(mask, 1, 0) | shifted(mask, -1, 0) | shifted(mask, 0, 1) | shifted(mask, 0, -1)


def solid(image: Image.Image) -> Mask:
    return np.array(image)[..., 3] > 0


def fill(image: Image.Image, mask: Mask, color: Color) -> None:
    image.paste(color, mask=Image.fromarray(mask))


def outlined(image: Image.Image, color: Color = INK) -> Image.Image:
    result = image.copy()
    fill(result, grown(solid(image)) & ~solid(image), color)
    return result


def stamp(onto: Image.Image, image: Image.Image, x: float, y: float) -> None:
    onto.paste(image, (round(x), round(y)), image)


def shade(level: Floats, colors: Ramp, dither: float = 0.0, mask: Mask | None = None) -> Image.Image:
    """Maps levels from 0 to 1 onto a ramp. `dither` is how much of each step is blended."""
    height, width = level.shape
    threshold = np.tile(BAYER, (height // 4 + 1, width // 4 + 1))[:height, :width]
    index = np.floor(level * (len(colors) - 1) + 0.5 + (threshold - 0.5) * dither)
    pixels = np.array(colors, np.uint8)[np.clip(index, 0, len(colors) - 1).astype(int)]
    if mask is not None:
        pixels[~mask] = 0
    return Image.fromarray(pixels)


def grid(width: int, height: int) -> tuple[Floats, Floats]:
    """The x and y of every pixel."""
    y, x = np.mgrid[:height, :width].astype(float)
    return x, y


def noise(width: int, height: int, cell: Point, seed: int) -> Floats:
    """Smooth noise from 0 to 1 that tiles sideways, with features about `cell` wide and high."""
    columns, rows = max(1, round(width / cell[0])), max(1, round(height / cell[1]))
    lattice = np.tile(np.random.default_rng(seed).random((rows, columns)), 3).astype(np.float32)
    smooth = Image.fromarray(lattice).resize((width * 3, height), Image.Resampling.BICUBIC)
    return np.array(smooth, float)[:, width : width * 2]


def polygon(size: tuple[int, int], points: Sequence[Sequence[float]]) -> Mask:
    image = Image.new("1", size)
    ImageDraw.Draw(image).polygon([(round(x), round(y)) for x, y in points], fill=1)
    return np.array(image)


def spline(points: Sequence[Sequence[float]], steps: int = 8) -> Floats:
    """A Catmull-Rom curve through points of any dimension."""
    knots = np.array([points[0], *points, points[-1]], float)
    t = np.linspace(0, 1, steps, endpoint=False)[:, None]
    spans = [
        b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
        for (a, b), (c, d) in zip(pairwise(knots), pairwise(knots[2:]), strict=False)
    ]
    return np.vstack([*spans, knots[-1]])


def sheet(frames: Sequence[Image.Image], columns: int) -> Image.Image:
    width, height = frames[0].size
    image = blank(width * columns, height * -(-len(frames) // columns))
    for number, frame in enumerate(frames):
        image.paste(frame, (number % columns * width, number // columns * height))
    return image


def save(image: Image.Image, path: Path) -> None:
    """Writes an indexed PNG with exactly the image's colours, of which there may be 256."""
    pixels = np.ascontiguousarray(np.array(image))
    colors, index = np.unique(pixels.view(np.uint32)[..., 0], return_inverse=True)
    if len(colors) > 256:
        raise ValueError(f"{path.name} has {len(colors)} colours")
    indexed = Image.fromarray(index.reshape(image.height, image.width).astype(np.uint8))
    indexed.putpalette(colors.tobytes(), "RGBA")
    indexed.save(path, optimize=True)

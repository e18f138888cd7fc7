"""The plan of the arena, and its picture, painted whole."""

import numpy as np
from PIL import Image

from duel_assets.pixels import INK, blank, fill, grid, grown, noise, outlined, ramp, shade, shifted, stamp

from . import effects
from .creatures import BRONZE, IRON
from .figures import ball, chain, render, rod

TILE, COLUMNS, ROWS, BEATS = 16, 36, 24, 4
SIZE = (COLUMNS * TILE, ROWS * TILE)
STONE = ramp("201c34 2c2844 383450 444060 504c6c 646080")
WALL = ramp("140c1c 281c34 402c44 5c4058 80606c a88888")
MOSAIC = ramp("2c2844 543448 784450 906c58")
LAVA = ramp("701020 b02818 e85818 ffa030 ffe070")
MARBLE = ramp("383050 605878 9890a8 c8c0c8 f0e8e0")

POOLS = [(5, 6, 4, 2), (27, 6, 4, 2), (5, 17, 4, 2), (27, 17, 4, 2)]
DOORS = [7, 17, 27]  # each is two tiles wide, in the north wall
STAIRS = [(0, 12, 1, 2), (35, 12, 1, 2), (11, 23, 2, 1), (23, 23, 2, 1)]
PILLARS = [(12, 7), (23, 7), (12, 18), (23, 18), (6, 12), (29, 12)]
BRAZIERS = [(4, 3), (13, 3), (22, 3), (31, 3), (14, 10), (21, 10), (14, 15), (21, 15), (2, 21), (33, 21), (18, 21)]


def cells(rectangles: list[tuple[int, int, int, int]]) -> np.ndarray:
    mask = np.zeros((ROWS, COLUMNS), bool)
    for x, y, width, height in rectangles:
        mask[y : y + height, x : x + width] = True
    return mask


def pixels(mask: np.ndarray) -> np.ndarray:
    return mask.repeat(TILE, 0).repeat(TILE, 1)


OPEN = cells([(1, 3, COLUMNS - 2, ROWS - 4)])


def flagstone(variant: int) -> Image.Image:
    rng, (x, y) = np.random.default_rng(variant), grid(TILE, TILE)
    level = 0.47 + variant % 3 * 0.05 + (noise(TILE, TILE, (5, 4), variant) - 0.5) * 0.16
    across, down = (8 if variant % 5 == 1 else TILE), (8 if variant % 5 in (1, 3) else TILE)
    level += 0.16 * (y % down == 0) + 0.08 * (x % across == 0)
    level[(x % across == across - 1) | (y % down == down - 1)] = 0.2
    if variant > 8:
        crack = rng.integers(4, 11) + np.cumsum(rng.integers(-1, 2, 9))
        level[np.arange(9) + (variant % 2) * 6, np.clip(crack, 0, 15)] = 0.2
    return shade(level, STONE, 0.3)


def floor() -> Image.Image:
    image, rng, stones = blank(*SIZE), np.random.default_rng(5), [flagstone(variant) for variant in range(12)]
    for row, column in np.ndindex(ROWS, COLUMNS):
        stamp(image, stones[rng.integers(12)], column * TILE, row * TILE)
    # A sun within a ring of teeth, in small tesserae.
    x, y = grid(*SIZE)
    dx, dy = x // 2 * 2 + 1 - SIZE[0] / 2, (y // 2 * 2 + 1 - 13 * TILE) * 1.2
    radius, angle = np.hypot(dx, dy), np.arctan2(dy, dx) / (2 * np.pi)
    rays = radius < 14 + 20 * np.abs(angle * 12 % 1 - 0.5) * 2
    teeth = (radius > 42) & (radius < 50) & (angle * 28 % 1 < 0.5)
    level = np.select(
        [radius < 9, radius < 12, rays, teeth, abs(radius - 39) < 1.5, radius > 51], [3, 1, 2, 2, 3, 3], 1
    )
    stamp(image, shade(np.where(radius > 54, 0, level) / 3, MOSAIC, mask=radius < 56), 0, 0)
    return image


def walls(image: Image.Image) -> None:
    x, y = grid(*SIZE)
    inside = pixels(OPEN)
    darker = Image.fromarray((np.array(image) * (0.62, 0.62, 0.72, 1)).astype(np.uint8))
    image.paste(darker, mask=Image.fromarray(inside & ~(shifted(inside, 0, -6) & shifted(inside, -3, 0))))
    face = pixels(cells([(1, 1, COLUMNS - 2, 2)]))
    along = (x + y // 8 % 2 * 8) % 16
    bricks = 0.66 - (y - 16) / 32 * 0.3 + 0.14 * (y % 8 == 0) + (np.tile(noise(32, SIZE[1], (6, 4), 2), 18) - 0.5) * 0.2
    bricks[(along == 15) | (y % 8 == 7)] = 0.16
    top = 0.2 + 0.12 * ((x % 16 == 0) | (y % 16 == 0))
    rim = inside | face
    for distance in range(5):
        wider = grown(rim) | shifted(grown(rim), 1, 0) & shifted(grown(rim), 0, 1)
        top[wider & ~rim] = (1.0, 0.8, 0.8, 0.6, 0.0)[distance]
        rim = wider
    stamp(image, shade(np.where(face, bricks, top), WALL, 0.3, ~inside), 0, 0)
    for column in DOORS:
        dx, dy = x + 0.5 - (column + 1) * TILE, np.minimum(y - 33, 0)
        radius, within = np.hypot(dx, dy), y < 48
        stones = 0.8 - 0.5 * (np.where(dy < 0, np.arctan2(dy, dx) * 2.2, y / 6) % 1 < 0.17)
        stamp(image, shade(stones, WALL, mask=within & (radius < 16)), 0, 0)
        stamp(image, shade((y - 30) / 20, ramp("140c1c 300c24 601428 a02820"), 1, within & (radius < 12)), 0, 0)
        fill(image, (radius < 12) & (y < 30) & ((x % 4 == 1) | (y == 26)), IRON[1])
    for column, row, width, height in STAIRS:
        depth = {0: 15 - x, COLUMNS - 1: x - column * TILE}.get(column, y - row * TILE)
        steps = 0.8 - depth // 4 * 0.22 - 0.2 * (depth % 4 == 3)
        stamp(image, shade(steps, [INK, *STONE], mask=pixels(cells([(column, row, width, height)]))), 0, 0)


def pools(image: Image.Image, beat: int) -> None:
    for column, row, width, height in POOLS:
        x, y = grid(width * TILE, height * TILE)
        inset = np.minimum(np.minimum(x, x.max() - x), np.minimum(y, y.max() - y))
        swell = np.sin((noise(width * TILE, height * TILE, (9, 5), 3) * 1.4 + beat / BEATS) * 2 * np.pi)
        pool = shade(0.3 + swell * 0.22 + np.minimum(inset - 3, 6) * 0.06, LAVA, 0.4)
        stamp(pool, shade(np.select([inset == 0, inset == 1], [0, 0.8], 0.55), WALL, mask=inset < 3), 0, 0)
        stamp(pool, shade((y - 3) / 4, ramp("281c34 582030 982820"), mask=(inset >= 3) & (y < 7)), 0, 0)
        stamp(image, pool, column * TILE, row * TILE)


def pillar() -> Image.Image:
    x, y = grid(32, 56)
    across = x - 15.5
    half = np.select([y < 4, y < 11, y < 14, y < 46, y < 49, y < 55], [0, 9, 7, 6, 7, 8], 0)
    level = 0.55 - across / 18 - 0.22 * ((y >= 14) & (y < 46) & (x % 3 == 0)) + 0.3 * np.isin(y, (46, 49))
    level = np.where(y < 8, 0.95, level) - 0.35 * np.isin(y, (11, 14, 54))
    return outlined(shade(level, MARBLE, 0.2, abs(across) < half))


def brazier(beat: int) -> Image.Image:
    ring = [(np.cos(a) * 5, np.sin(a) * 5, 10) for a in np.linspace(0, 2 * np.pi, 13)]
    legs = [
        rod((np.cos(a) * 2, np.sin(a) * 2, 7), (np.cos(a) * 5, np.sin(a) * 5, 0), IRON, 1) for a in (1.57, 3.7, 5.8)
    ]
    image = render([*legs, ball((0, 0, 8), BRONZE, 4), *chain(ring, BRONZE, 1.2, 1.2)], (32, 56), (16, 51))
    stamp(image, effects.flame(beat / BEATS), 8, 22)
    return image


def paint() -> list[Image.Image]:
    """The ground at each beat of its animation."""
    still = floor()
    walls(still)
    beats = [still.copy() for _ in range(BEATS)]
    for beat, image in enumerate(beats):
        pools(image, beat)
    return beats

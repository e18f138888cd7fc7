"""Writes the horde's art and map: `python -m horde_assets CART`, from the tools folder."""

import numpy as np
from PIL import Image

from duel_assets import lettering
from duel_assets.command import cart_folder
from duel_assets.pixels import blank, outlined, ramp, save, stamp

from . import arena, creatures, effects, poses, tiled
from .figures import moved, render

SPECTRAL = ramp("183858 187888 30b8a8 80f0c8 d8ffe8 ffffff")
COLD_STEEL = ramp("8890b8 b8c0e0 e8ecf8 ffffff")


def logo() -> Image.Image:
    word = blank(204, 54)
    for place, letter in enumerate("HORDE"):
        stamp(word, lettering.glyph(letter, (6.2, 5.6), 5.2, 0.0, SPECTRAL), 2 + place * 40, 1)
    return outlined(word)


def cover() -> Image.Image:
    image, rng = arena.paint()[0].crop((128, 76, 448, 256)), np.random.default_rng(3)
    cast = [(creatures.hero(creatures.COSTUMES[0]), poses.SWEEP[1], 140, 152, 0.6, 1.7)]
    cast += [
        (creatures.minotaur, poses.SMASH[0], 232, 146, -0.55, 3),
        (creatures.cyclops, poses.SMASH[1], 62, 112, 0.7, 2),
    ]
    for number in range(46):
        bearing, distance = number * 2.4, 0.55 + number / 80 + rng.uniform(0, 0.08)
        x, y = 160 + np.cos(bearing) * 160 * distance, 136 + np.sin(bearing) * 58 * distance
        model = (creatures.skeleton, creatures.bat, creatures.skeleton, creatures.shade, creatures.skeleton)[number % 5]
        cast.append((model, poses.WALK[number % 4], x, y, (146 - x) / 260, 1.15))
    for model, pose, x, y, yaw, scale in sorted(cast, key=lambda member: member[3]):
        stamp(image, render(moved(model(pose), yaw=yaw, scale=scale), (160, 160), (80, 120)), x - 80, y - 120)
    stamp(image, logo(), 58, 8)
    return image


def main() -> None:
    cart = cart_folder(__doc__, "art")
    art = cart / "art"
    sweeping, smashing = poses.sequence(poses.SWEEP, poses.ROLL), poses.sequence(poses.SMASH, poses.CHARGE)
    cast = {f"hero{number}": (creatures.hero(cloth), sweeping, 1) for number, cloth in enumerate(creatures.COSTUMES, 1)}
    cast |= {
        "skeleton": (creatures.skeleton, sweeping, 0.95),
        "bat": (creatures.bat, sweeping, 1),
        "shade": (creatures.shade, smashing, 1),
        "cyclops": (creatures.cyclops, smashing, 1.6),
        "minotaur": (creatures.minotaur, smashing, 2.5),
    }
    for name, figure in cast.items():
        save(creatures.creature_sheet(*figure), art / f"{name}.png")
    for picture in (effects.effects, effects.fire_ring, effects.glow, effects.icons, logo):
        save(picture(), art / f"{picture.__name__}.png")
    save(lettering.heading_font(COLD_STEEL), art / "heading_font.png")
    tiled.write(cart)
    save(cover(), cart / "cover.png")


main()

"""The heroes and their enemies."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from duel_assets.pixels import Ramp, ramp, sheet

from .figures import Rod, ball, chain, moved, render, rod
from .poses import Pose

Model = Callable[[Pose], list[Rod]]

SKIN = ramp("8c4838 c87850 f0a878 ffd0a0")
BRONZE = ramp("784018 c08020 f0c040 fff0a0")
STEEL = ramp("8898c0 d0dcf0 ffffff ffffff")
IRON = ramp("303850 586888 98a8c8 e0e8f8")
WOOD = ramp("402018 683820 905830 b87c48")
BONE = ramp("605878 a8a0a8 e0dcd0 fffff0")
RUST = ramp("583030 905040 c08860 e0b890")
MOSS = ramp("204838 387850 68b068 a8e090")
VIOLET = ramp("301858 583098 8858d0 c098f8")
WINE = ramp("481030 882048 c84060 f88088")
HIDE = ramp("381420 682828 a04830 d07848")
DARK, WHITE, EMBER, GHOST = ramp("140c1c"), ramp("ffffff"), ramp("ff4830"), ramp("30c8b0 80ffe0 80ffe0 ffffff")
COSTUMES = [
    ramp("781828 c82838 f85848 ff9878"),
    ramp("182878 2858d0 5098f8 a0d8ff"),
    ramp("105030 209848 58d858 c0f890"),
    ramp("802070 d040a8 f880d0 ffc8f0"),
]


def pair(make: Callable[[int], list[Rod]]) -> list[Rod]:
    return make(-1) + make(1)


def eyes(colors: Ramp, apart: float, ahead: float, height: float, radius: float) -> list[Rod]:
    return pair(lambda side: [ball((side * apart, ahead, height), colors, radius)])


def biped(
    pose: Pose, limbs: Ramp, girth: float, width: float, torso: list[Rod], head: list[Rod], weapon: list[Rod]
) -> list[Rod]:
    """Joins a torso that starts at the hips, a head about its middle, and a weapon that points ahead from its grip."""
    hips = np.array([0, 0, 5 + pose.bob])

    def leg(side: int) -> list[Rod]:
        foot = np.array([side * width * 0.5, side * pose.stride * 3, 1 + max(0, -side * pose.stride) * 1.5])
        return [
            rod(hips + (side * width * 0.45, 0, 0), foot, limbs, girth),
            rod(foot, foot + (0, 1.2, 0), limbs, girth),
        ]

    arm = [rod((0, 0, 0), (0, 3.6, 0), limbs, girth), *moved(weapon, (0, 3.6, 0), pitch=-0.35)]
    upper = [
        *torso,
        *moved(head, (0, 0.5, 10.5), yaw=-pose.twist * 0.7, pitch=-pose.lean * 0.5 - 0.12),
        *moved(arm, (-width, 0.5, 4), yaw=pose.swing, pitch=0.5 - pose.lift),
        rod((width, 0, 5), (width + 1, 1.5 - pose.stride * 1.5, 1.5), limbs, girth),
    ]
    whole = pair(leg) + moved(upper, hips, pose.twist, pose.lean)
    if pose.tumble:
        whole = moved(moved(whole, (0, -1, -8)), (0, 0, 7 if pose.tumble > 0 else 3), pitch=pose.tumble)
    return moved(whole, (0, pose.lunge, 0))


def hero(cloth: Ramp) -> Model:
    crest = [(0, 3, 4.6), (0, 0.5, 6), (0, -3, 5.2), (0, -5.2, 2.2), (0, -5.8, -1.5)]
    head = [
        ball((0, -0.3, 0.4), BRONZE, 4.7),
        ball((0, 1.7, -1.3), SKIN, 3.4),
        *pair(lambda side: [rod((side * 1.5, 4.5, -0.3), (side * 1.5, 4.6, -1.1), DARK, 0.72)]),
        *pair(lambda side: [rod((side * 3.6, 1, -1), (side * 3.2, 2, -3), BRONZE, 1.3, 0.9)]),
        *chain(crest, cloth, 1.9, 1.3),
    ]
    rim = [(5.2 + np.cos(a) * 1.9, 2.6 - np.cos(a) * 1.7, 2.5 + np.sin(a) * 2.8) for a in np.linspace(0, 2 * np.pi, 11)]
    torso = [
        rod((0, 0, 0.5), (0, 0, 1.5), cloth, 3.2),
        ball((0, 0, 3.8), BRONZE, 3.1),
        *pair(lambda side: [rod((side * 1.3, -2, 5), (side * 1.8, -3.6, -1), cloth, 1.6, 2.0)]),
        *chain(rim, BRONZE, 0.9, 0.9),
        ball((5.1, 2.5, 2.5), cloth, 2.2),
    ]
    sword = [rod((-1.4, 1, 0), (1.4, 1, 0), BRONZE, 0.8), rod((0, 2, 0), (0, 10, 0), STEEL, 1.2, 0.7)]
    return lambda pose: biped(pose, SKIN, 1.25, 3.5, torso, head, sword)


def skeleton(pose: Pose) -> list[Rod]:
    head = [
        ball((0, 0, 0), BONE, 4.2),
        rod((-1, 1.9, -3.2), (1, 1.9, -3.2), BONE, 1.7),
        *eyes(DARK, 1.8, 2.9, -0.2, 1.45),
        *eyes(EMBER, 1.6, 4.0, 0.1, 0.68),
    ]
    ribs = [rod((-reach, 0.4, z), (reach, 0.4, z), BONE, 0.95) for reach, z in ((2.4, 5), (1.8, 2.8))]
    torso = [rod((0, 0, 0), (0, 0, 6), BONE, 0.9), *ribs, rod((-1.2, 0, 0.2), (1.2, 0, 0.2), VIOLET, 1.6)]
    return biped(pose, BONE, 0.85, 3.1, torso, head, [rod((0, 1, 0), (0, 8, 0), RUST, 1.1, 0.7)])


def shade(pose: Pose) -> list[Rod]:
    head = [
        *chain([(0, -0.3, 0), (0, -2, 3), (0, -5, 4.5)], VIOLET, 4.5, 0.9),
        ball((0, 2, -0.8), DARK, 3),
        *eyes(GHOST, 1.4, 4.5, -0.3, 0.85),
    ]
    torso = [rod((0, 0, 4.5), (0, -0.5, -1.5), VIOLET, 2.8, 4), rod((-2, 2.2, 5), (2, 2.2, 5), BRONZE, 0.8)]
    staff = [rod((0, -4, 0), (0, 8, 0), WOOD, 0.75), ball((0, 9.5, 0), GHOST, 2.2)]
    return biped(pose, VIOLET, 1.2, 3.5, torso, head, staff)


def cyclops(pose: Pose) -> list[Rod]:
    head = [
        rod((0, 1, -1), (0, 1.6, -2.4), MOSS, 3.3),
        ball((0, 3.4, -0.4), WHITE, 1.6),
        ball((0, 4.6, -0.1), EMBER, 0.7),
        rod((0, 1.5, 2), (0, 2, 4.4), BONE, 1, 0.4),
        *pair(lambda side: [rod((side * 1.7, 4.2, -3.6), (side * 2, 4.8, -2.4), BONE, 0.55, 0.4)]),
    ]
    torso = [
        ball((0, 0.6, 2.6), MOSS, 4.2),
        rod((-2.6, -0.4, 5), (2.6, -0.4, 5), MOSS, 2.9),
        rod((-1.4, 0.3, 0), (1.4, 0.3, 0), WOOD, 3),
        ball((4.2, 0, 6.2), IRON, 2.3),
    ]
    club = [rod((0, -1, 0), (0, 9, 0), WOOD, 0.8, 2.3), *(ball((x, y, 1.8), IRON, 0.7) for x, y in ((1, 9), (-1, 7)))]
    return biped(pose, MOSS, 1.7, 5, torso, head, club)


def minotaur(pose: Pose) -> list[Rod]:
    def horn(side: int) -> list[Rod]:
        return chain(
            [(side * 2.4, 1, 0.8), (side * 5.2, 1.6, 1.4), (side * 6, 2.6, 3.6), (side * 5, 3.4, 5.6)], BONE, 1.2, 0.3
        )

    ring = [(np.cos(a) * 0.9, 6.3, -3.3 + np.sin(a) * 0.9) for a in np.linspace(0, 2 * np.pi, 9)]
    head = [
        rod((0, 1, -0.5), (0, 3.4, -1.8), HIDE, 3.2, 2.2),
        rod((-0.6, 4.8, -2.1), (0.6, 4.8, -2.1), RUST, 1.5),
        *eyes(DARK, 0.8, 6.1, -1.7, 0.35),
        *eyes(ramp("ffe040"), 1.6, 3.6, 0.4, 0.6),
        *pair(lambda side: [rod((side * 0.8, 3.9, 0.9), (side * 2.3, 3.2, 1.5), DARK, 0.35)]),
        *pair(horn),
        *chain(ring, BRONZE, 0.3, 0.3),
        *chain([(0, 1.2, 2.2), (0, -1.6, 1.4), (0, -3, -1.5)], ramp("140c1c 281828 402838 584050"), 1.3, 2.2),
    ]
    torso = [
        ball((0, 0, 2.4), HIDE, 3.3),
        *pair(lambda side: [ball((side * 1.8, 0.7, 5), HIDE, 2.9), ball((side * 4.7, 0, 6), BRONZE, 2.2)]),
        rod((-1.2, 0, 0.7), (1.2, 0, 0.7), BRONZE, 2.7),
        rod((0, 2.3, 0), (0, 2.6, -2.6), COSTUMES[0], 1.5, 1.1),
        *chain([(0, -3, 0.5), (0, -5, -1), (0, -6.5, 0.5)], HIDE, 0.5, 0.8),
    ]
    edge = [(9 + np.sin(a) * 3.6, np.cos(a) * 4.2) for a in np.linspace(-0.7, 0.7, 9)]
    blades = pair(lambda side: [rod((0, 9, 0), (side * z * 0.7, y, side * z * 0.7), IRON, 0.8, 0.55) for y, z in edge])
    return biped(pose, HIDE, 1.75, 5, torso, head, [rod((0, -3, 0), (0, 12, 0), WOOD, 0.6), *blades])


def bat(pose: Pose) -> list[Rod]:
    def wing(side: int) -> list[Rod]:
        wrist = np.array([side * 5.5, 0, 1.5 + pose.wings * 3])
        tips = [
            wrist + (side * x, y, z + pose.wings * x * 0.6) for x, y, z in ((4, -1, -1), (2, -2, -3.5), (-2, -2, -4))
        ]
        bones = [rod((side * 2, 0, 0.5), wrist, WINE, 1.2, 1), *(rod(wrist, tip, WINE, 1.3, 0.7) for tip in tips)]
        return [*bones, rod((side * 1.6, 0, 2), (side * 2.4, 0, 5), WINE, 1.1, 0.5)]

    face = [*eyes(ramp("ffe040"), 1.4, 2.6, 0.8, 0.8), *eyes(WHITE, 1, 2.7, -1.6, 0.6)]
    body = [ball((0, 0, 0), WINE, 3.1), *face, *pair(wing)]
    return moved(body, (0, pose.lunge, 10 - pose.wings), pitch=pose.lean + pose.tumble)


def creature_sheet(model: Model, poses: list[Pose], scale: float = 1) -> Image.Image:
    """Three rows: facing down, right and up. The feet are in the middle, two thirds of the way down."""
    side = 72 if scale < 1.4 else 144
    frames = [
        render(moved(model(pose), yaw=yaw, scale=scale), (side, side), (side // 2, side * 2 // 3))
        for yaw in (0, 0.85, np.pi)
        for pose in poses
    ]
    return sheet(frames, len(poses))

"""Body parts that every fighter has."""

from collections.abc import Sequence

import numpy as np

from ..clay import Clay, Cover
from ..pixels import Floats
from .rig import Limb, tilt, unit


def between(a: Floats, b: Floats, share: float) -> Floats:
    return a + (b - a) * share


def aligned(way: Floats, radii: Sequence[float]) -> Floats:
    """Half-axes for an egg: along `way`, across it to the left, and in depth."""
    along = unit(way * [1, 1, 0])
    return np.array([along, along @ tilt(-90), [0, 0, 1]]) * np.array(radii)[:, None]


def sized(frame: Floats, depth: float, height: float, width: float) -> Floats:
    return frame * np.array([[depth], [height], [width]])


def band(material: str, start: float, end: float) -> Cover:
    """A cover for part of a tube's length."""
    return material, lambda along: (along >= start) & (along < end)


def upper_arm(clay: Clay, arm: Limb, girth: float, covers: Sequence[Cover] = ()) -> None:
    way = arm.joint - arm.root
    clay.tube([arm.root, arm.joint], [girth * r for r in (0.9, 0.9, 0.95, 0.7)], "skin", covers, glow=arm.glow)
    biceps = aligned(way, (girth * 1.35, girth * 0.8, girth * 0.9))
    clay.egg(between(arm.root, arm.joint, 0.6) + unit(biceps[1]) * girth * 0.35, biceps, "skin", glow=arm.glow)
    deltoid = aligned(way, (girth * 1.45, girth * 1.15, girth * 1.2))
    clay.egg(between(arm.root, arm.joint, 0.08), deltoid, "skin", glow=arm.glow)


def hand(clay: Clay, arm: Limb, size: float, is_open: bool, material: str) -> None:
    clay.next_part()
    palm = arm.end + arm.pointing * size * 0.6 + [0, 0, 1]
    thumb_side = arm.pointing @ tilt(-90)
    if is_open:
        for spread in (-26, 0, 26):
            finger = arm.pointing @ tilt(spread - 20)
            clay.tube([palm, palm + finger * size * 1.6], [size * 0.62, size * 0.3], "skin", glow=0.1)
        clay.egg(palm, aligned(arm.pointing, (size * 0.9, size * 0.85, size)), material, glow=0.1)
        return
    clay.egg(palm, aligned(arm.pointing, (size * 1.05, size * 0.95, size)), material, glow=0.1)
    knuckles = palm + arm.pointing * size * 0.55 + [0, 0, 1]
    clay.tube([knuckles + thumb_side * size * 0.4, knuckles - thumb_side * size * 0.4], [size * 0.62] * 2, "skin")


def foot(clay: Clay, leg: Limb, size: float, material: str, covers: Sequence[Cover] = ()) -> None:
    down = leg.pointing @ tilt(90)
    heel = leg.end + (down * 0.5 - leg.pointing * 0.3) * size
    toe = leg.end + (down * 0.85 + leg.pointing * 2.6) * size + [0, 0, 2]
    clay.tube([heel, toe], [size * r for r in (0.9, 0.95, 0.68, 0.55)], material, covers, glow=leg.glow)

"""Brasa, a quick kicker with fire in her hair: her colours, face and body."""

import numpy as np

from ..clay import Clay, Material
from ..pixels import Color, ramp
from .anatomy import band, between, foot, hand, sized, upper_arm
from .rig import Build, Limb, Skeleton, unit

BUILD = Build(scale=1.0, shoulders=8.0, hips=4.2, arm=12.5, leg=20.0)

STREAK = ramp("c02828 f05828 ff9838 ffe070 ffffff")
CLOTH = (-0.05, 0.34, 0.66, 0.93)
COSTUMES = [
    {
        "skin": Material(ramp("2c1020 6e3028 a8563a d68450 f4b070 ffdca0")),
        "hair": Material(ramp("300818 7c1428 c02828 f05828 ff9838 ffe070")),
        "top": Material(ramp("081828 0c4050 107070 18a890 60e0b0 c0ffe0")),
        "trousers": Material(ramp("201838 585088 9490c0 d0d0e8 f4f0f8 ffffff"), CLOTH),
        "sash": Material(ramp("300818 701028 b01830 e83840 ff7860 ff7860")),
        "gold": Material(ramp("301810 885018 c88820 f8c038 fff088 ffffff")),
    },
    {
        "skin": Material(ramp("301428 804048 c07868 f0b090 ffd8b8 fff4e0")),
        "hair": Material(ramp("100c38 203090 2868d8 40a8f8 90e8ff f0ffff")),
        "top": Material(ramp("281830 887090 c0b0c8 f0e8f0 ffffff ffffff")),
        "trousers": Material(ramp("0c0818 201838 342c58 504880 7870a8 a8a0d0"), CLOTH),
        "sash": Material(ramp("301810 885018 c88820 f8c038 fff088 fff088")),
        "gold": Material(ramp("300828 781860 b83088 f058a8 ffa0d0 ffffff")),
    },
]

CROWN = """
    ......hHHJJH.....
    ....hHHJJKKJJH...
    ...hHHJJJJHJKJH..
    ..hhHHHHHHHJJJJH.
    ..hhHgGGYYGHJHJH.
    .hhggGhhdsSHHhHJ.
    .hgghhhdsSSSHShH.
"""
FACES = {
    "calm": """
    .hhhhHdkkkSSSkk..
    .hhdhHsswkkSSkw..
    ..dsdhsswekSSes..
    ..hddhssSSSSSSS..
    ...G.dssSSSSdS...
    ...G.ddssSSSSs...
    ......ddssmmms...
    .......ddsSSs....
    .........dss.....
    """,
    "shout": """
    .hhhhHdkksSSSSk..
    .hhdhHsskkkSSkk..
    ..dsdhsswekSSes..
    ..hddhssSSSSSSS..
    ...G.dssSSSSdS...
    ..G..ddsskwwws...
    ......ddskkkk....
    .......ddsmms....
    ........ddss.....
    """,
    "hurt": """
    .hhhhHdssskSSks..
    .hhdhHskksSSSSk..
    ..dsdhssskkSSks..
    ..hddhskksSSSSS..
    ...G.dssSSSSdS...
    ....GddssSkkks...
    ......ddskmmk....
    .......ddskks....
    ........ddss.....
    """,
}


def face_key(costume: dict[str, Material]) -> dict[str, Color]:
    skin, hair, gold = (costume[name].colors for name in ("skin", "hair", "gold"))
    letters = [*hair[1:5], *gold[2:5], skin[0], *skin[2:5], *ramp("ffffff 107858 a02838")]
    return dict(zip("hHJKgGYkdsSwem", letters, strict=True))


def model(clay: Clay, body: Skeleton, flutter: float) -> None:
    _ponytail(clay, body, flutter)
    for leg in (body.lead_leg, body.rear_leg):
        _leg(clay, leg)
    _torso(clay, body)
    _sash(clay, body, flutter)
    for arm in (body.lead_arm, body.rear_arm):
        clay.next_part()
        upper_arm(clay, arm, 2.9)
        wraps = [band("sash", 0.5, 2), band("gold", 0.42, 0.56)]
        clay.tube([arm.joint, arm.end], [2.3, 2.9, 2.5, 2.1], "skin", wraps, glow=arm.glow)
        hand(clay, arm, 3.0, body.pose.open_hands, "sash")


def _ponytail(clay: Clay, body: Skeleton, flutter: float) -> None:
    root = body.head + np.array([-5, 6, -6]) @ body.skull
    out = unit(np.array([-1, 0.9, 0]) @ body.skull)
    for length, girth, lag, z in ((25, 3.0, 1.8, -2), (34, 4.3, 0.0, 0), (21, 2.6, -1.5, 3)):
        clay.next_part()
        strand = body.hanging(root + [0, 0, z], out, length, flutter + lag)
        clay.tube(strand, [girth * r for r in (0.5, 1, 1, 0.8, 0.5, 0.12)], "hair", [band("gold", -1, 0.1)], glow=0.15)


def _leg(clay: Clay, leg: Limb) -> None:
    clay.next_part()
    cuff = between(leg.joint, leg.end, 0.72)
    clay.tube([leg.joint, leg.end], [3, 3, 2.3, 2.0], "skin", [band("sash", 0.8, 2)], glow=leg.glow)
    foot(clay, leg, 2.8, "skin", [band("sash", -1, 0.5)])
    clay.tube([leg.root, leg.joint], [5.6, 6.4, 5.9, 4.7], "trousers", folds=0.26, glow=leg.glow)
    clay.tube([leg.joint, cuff], [4.6, 4.9, 5.2, 4.8, 3.0], "trousers", folds=0.3, glow=leg.glow)


def _torso(clay: Clay, body: Skeleton) -> None:
    clay.next_part()
    clay.egg(body.hip, sized(body.pelvis, 6.0, 6.0, 8.0), "trousers")
    clay.tube([body.hip + body.belly[1] * 4, body.waist, body.chest], [5.6, 4.7, 4.8, 5.6], "skin")
    clay.tube([body.neck - body.ribs[1] * 2, body.head - [0, 0, 3]], [2.8, 2.2, 2.2], "skin", glow=-0.3)
    neckline = ("skin", lambda p: (p[:, 1] > 0.5 + np.abs(p[:, 2]) * 0.7) & (p[:, 0] > 0))
    hem = ("gold", lambda p: p[:, 1] < -0.62)
    clay.egg(body.chest + body.ribs[1] * 0.5, sized(body.ribs, 5.8, 7.2, 7.8), "top", [neckline, hem])
    for side in (-1, 1):
        clay.ball(body.chest + np.array([3.6, -0.2, side * 3.0]) @ body.ribs, 3.6, "top")


def _sash(clay: Clay, body: Skeleton, flutter: float) -> None:
    clay.next_part()
    belt = body.hip + body.belly[1] * 3.6
    clay.egg(belt, sized(body.pelvis, 7.2, 2.7, 8.8), "sash")
    knot = belt + body.pelvis[2] * 8 + [0, 0, 3]
    clay.ball(knot, 2.3, "sash")
    for length, lag in ((22, 0.7), (16, 2.6)):
        clay.next_part()
        tail = body.hanging(knot + [0, 0, 5], unit(body.wind - body.skull[0]), length, flutter + lag)
        clay.tube(tail, [1.2, 1.7, 2.0, 1.9, 0.9], "sash", [band("gold", 0.9, 2)])

"""Talos, a slow and heavy wrestler in bronze: his colours, face and body."""

import numpy as np

from ..clay import Clay, Material
from ..pixels import Color, ramp
from .anatomy import aligned, band, between, foot, hand, sized, upper_arm
from .rig import Build, Limb, Skeleton, tilt, unit

BUILD = Build(scale=1.1, shoulders=13.0, hips=5.4, arm=14.5, leg=21.5)

STREAK = ramp("2444a8 3870e0 70c8f8 c8f0ff ffffff")
METAL = (0.05, 0.45, 0.76, 0.94)
COSTUMES = [
    {
        "skin": Material(ramp("301020 783c38 b46c50 e09c70 f8c898 ffecc8")),
        "metal": Material(ramp("281410 6c3c18 a86c20 e0a830 f8dc68 ffffe0"), METAL),
        "cloth": Material(ramp("0c0c30 182468 2444a8 3870e0 70a8f8 b0d8ff")),
        "leather": Material(ramp("180c14 341c20 543028 7c4c34 a47048 a47048")),
        "beard": Material(ramp("100c18 241c30 3c3448 605870 9088a0 9088a0")),
    },
    {
        "skin": Material(ramp("1c0c18 482428 703c30 9c5c40 c4845c e8b080")),
        "metal": Material(ramp("101828 384460 687c98 a0b4c8 d8e8f0 ffffff"), METAL),
        "cloth": Material(ramp("280818 601028 a01830 d83838 ff7058 ffb090")),
        "leather": Material(ramp("0c0c14 1c1c2c 303044 4c4c64 707088 707088")),
        "beard": Material(ramp("282030 787088 b0a8b8 e0dce4 ffffff ffffff")),
    },
]

CROWN = """
    ......gGGYYG......
    ....ggGGYWWYYG....
    ...fggGGYWWYYGG...
    ..ffggGGGYYYGGGg..
    ..ffgggGGGGGGGGg..
    .fffffgGYYYYYWYYG.
    .ffggGGffffffGYff.
"""
FACES = {
    "calm": """
    .ffggGYkkkkkdGYk..
    .ffggGYdwwekdgGe..
    .ffggGYGdssssgGs..
    .fffgGGYGsSSsSSS..
    .ffffgGYGhssddds..
    fggffgGGGHHJJHJJH.
    .ff.hfgGhHkkkkkH..
    ....hhfGhHHdssHH..
    .....hhhhHHJHJHH..
    ......hhhHHHJHJH..
    ........hhHHHHH...
    ..........hhHH....
    """,
    "shout": """
    .ffggGYkkkkkkGYk..
    .ffggGYdwwwkkgGw..
    .ffggGYGdssssgGs..
    .fffgGGYGsSSsSSS..
    .ffffgGYGhHJJHJJH.
    fggffgGGGHkwwwwkH.
    .ff.hfgGhHkkkkkk..
    ....hhfGhHkmmmkH..
    .....hhhhHHwwwHH..
    ......hhhHHJHJHH..
    .......hhhHHJHJ...
    .........hhHHH....
    """,
    "hurt": """
    .ffggGYddddkdGYd..
    .ffggGYdkkkddgGk..
    .ffggGYGdsskdgGs..
    .fffgGGYGsSSsSSS..
    .ffffgGYGhssddds..
    fggffgGGGHHJJHJJH.
    .ff.hfgGhkwwwwwk..
    ....hhfGhkwkwkwH..
    .....hhhhHHHHHHH..
    ......hhhHHJHJHH..
    ........hhHHHHH...
    ..........hhHH....
    """,
}


def face_key(costume: dict[str, Material]) -> dict[str, Color]:
    skin, metal, beard = (costume[name].colors for name in ("skin", "metal", "beard"))
    letters = [*beard[1:4], *metal[1:6], skin[0], *skin[2:5], *ramp("ffffff 2878d8 a02838")]
    return dict(zip("hHJfgGYWkdsSwem", letters, strict=True))


def model(clay: Clay, body: Skeleton, flutter: float) -> None:
    _crest(clay, body, flutter)
    for leg in (body.lead_leg, body.rear_leg):
        _leg(clay, leg)
    _torso(clay, body)
    _skirt(clay, body)
    for arm in (body.lead_arm, body.rear_arm):
        clay.next_part()
        upper_arm(clay, arm, 5.0)
        clay.tube([arm.joint, arm.end], [3.9, 4.9, 4.0, 3.2], "skin", glow=arm.glow)
        clay.next_part()
        bracer = [between(arm.joint, arm.end, 0.48), between(arm.joint, arm.end, 0.9)]
        clay.tube(bracer, [5.3, 4.1], "metal", [band("cloth", 0.35, 0.65)], glow=arm.glow)
        hand(clay, arm, 4.6, body.pose.open_hands, "skin")
    _pauldron(clay, body.rear_arm)


def _crest(clay: Clay, body: Skeleton, flutter: float) -> None:
    center = body.head + np.array([-1, 2, -4]) @ body.skull
    for angle in range(36, -100, -17):
        clay.next_part()
        way = np.array([0, 1, 0]) @ tilt(angle) @ body.skull
        clay.tube([center + way * 7, center + (way * 13.5) + [0, 0, angle / 30]], [1.8, 2.6], "cloth", glow=0.1)
    back = -body.skull[0]
    tail = body.hanging(center + back * 11, unit(back * 0.4 - body.skull[1]), 19, flutter)
    clay.tube([point - [0, 0, 6] for point in tail], [3.4, 3.2, 2.4, 0.6], "cloth")


def _leg(clay: Clay, leg: Limb) -> None:
    clay.next_part()
    clay.tube([leg.root, leg.joint], [6.4, 7.3, 6.8, 4.8], "skin", glow=leg.glow)
    clay.tube([leg.joint, leg.end], [4.5, 5.3, 4.0, 3.0], "leather", glow=leg.glow)
    foot(clay, leg, 3.5, "leather", [band("skin", 0.35, 0.55), band("skin", 0.8, 2)])
    clay.next_part()
    front = unit(leg.end - leg.joint) @ tilt(-90) + [0, 0, 1]
    greave = [between(leg.joint, leg.end, 0.2) + front, between(leg.joint, leg.end, 0.88) + front]
    clay.tube(greave, [4.6, 5.0, 3.8, 3.1, 3.5], "metal", glow=leg.glow)
    clay.next_part()
    clay.ball(leg.joint + front * 2, 4.0, "metal", glow=leg.glow)


def _torso(clay: Clay, body: Skeleton) -> None:
    clay.next_part()
    clay.egg(body.hip, sized(body.pelvis, 7.5, 7.0, 9.5), "leather")
    clay.egg(body.waist, sized(body.belly, 7.4, 11.0, 9.4), "skin")
    clay.egg(body.chest - body.ribs[0], sized(body.ribs, 9.0, 10.0, 13.0), "skin", glow=-0.1)
    clay.egg(body.neck - body.ribs[0] * 3 - body.ribs[1], sized(body.ribs, 5.0, 5.0, 10.0), "skin")
    clay.tube([body.neck, body.head - [0, 0, 3]], [5.0, 4.4], "skin", glow=-0.3)
    for side in (-1, 1):
        for height in (-2.6, 1.6):
            muscle = body.waist + np.array([5.6, height, side * 2.7]) @ body.belly
            clay.egg(muscle, sized(body.belly, 2.9, 2.6, 3.0), "skin")
    for side in (-1, 1):
        clay.next_part()
        pectoral = body.chest + np.array([5.4, 1.4, side * 5.6]) @ body.ribs
        clay.egg(pectoral, sized(body.ribs, 5.0, 5.6, 6.6), "skin")


def _skirt(clay: Clay, body: Skeleton) -> None:
    """Strips that hang from the belt and ride up on the nearer thigh."""
    belt = body.hip + body.belly[1] * 3
    for angle in np.radians(np.arange(-75, 200, 30)):
        clay.next_part()
        out = np.array([np.cos(angle), 0, np.sin(angle)]) @ body.pelvis
        lead_share = 0.5 - 0.5 * np.sin(angle)
        thighs = [unit(leg.joint - leg.root) for leg in (body.rear_leg, body.lead_leg)]
        hang = unit(between(thighs[0], thighs[1], lead_share) - body.pelvis[1] * 0.9 + out * 0.45)
        top = belt + out * 8.0 + [0, 0, 2]
        clay.tube([top, top + hang * 14 + [0, 0, 3]], [2.3, 2.8], "cloth", [band("metal", 0.97, 2)])
    clay.next_part()
    clay.egg(belt + [0, 0, 5], sized(body.pelvis, 10.0, 3.4, 11.5), "leather", glow=0.15)
    clay.next_part()
    clay.ball(belt + body.pelvis[0] * 8.5 + [0, 0, 7], 3.8, "metal")


def _pauldron(clay: Clay, arm: Limb) -> None:
    way = arm.joint - arm.root
    for share, size in ((0.24, 5.8), (-0.02, 6.8)):
        clay.next_part()
        plate = aligned(way, (size * 0.85, size, size))
        clay.egg(between(arm.root, arm.joint, share) + [0, 0, 4.5 - share * 4], plate, "metal")

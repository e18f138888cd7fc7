"""The poses of a creature's sheet. The `frames` of the cart's actions count along this list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pose:
    bob: float = 0
    lean: float = 0
    stride: float = 0
    twist: float = 0  # of the body, to its left
    swing: float = -0.5  # the weapon's bearing, to the left
    lift: float = 0.9  # the weapon's angle above the level
    lunge: float = 0
    tumble: float = 0  # the whole figure, head first
    wings: float = 0


STAND = [Pose(wings=0.6), Pose(bob=-1, lift=0.8, wings=-0.4)]
WALK = [
    Pose(stride=1, lean=0.12, twist=0.12, wings=1),
    Pose(bob=1, lean=0.12, lift=1.0, wings=0.2),
    Pose(stride=-1, lean=0.12, twist=-0.12, wings=-0.7),
    Pose(bob=1, lean=0.12, lift=1.0, wings=0.2),
]
SWEEP = [
    Pose(twist=-0.5, swing=-1.3, lift=0.7, lean=-0.1, wings=1),
    Pose(twist=-0.8, swing=-1.9, lift=0.5, lean=-0.15, bob=-1, lunge=-1, stride=-0.6, wings=1.3),
    Pose(twist=0.2, swing=0, lift=0, lean=0.3, lunge=3, stride=1, bob=-1, wings=-0.9),
    Pose(twist=0.7, swing=0.8, lift=-0.1, lean=0.3, lunge=3, stride=1, bob=-1, wings=-0.9),
    Pose(twist=0.3, swing=0.3, lift=0.3, lean=0.1, lunge=1, stride=0.5),
]
SMASH = [
    Pose(swing=0, lift=1.5, lean=-0.1),
    Pose(swing=0, lift=2.2, lean=-0.3, bob=1, lunge=-1, stride=-0.5),
    Pose(swing=0.2, lift=0.2, lean=0.4, lunge=2, stride=1, bob=-1, twist=0.2),
    Pose(swing=0.2, lift=0, lean=0.5, lunge=2, stride=1, bob=-2, twist=0.2),
    Pose(swing=0, lift=0.4, lean=0.2, lunge=1, stride=0.5),
]
HURT = [Pose(lean=-0.5, lunge=-1, swing=-1.4, lift=1.2, stride=-0.7, wings=1.2)]
ROLL = [Pose(tumble=turn, bob=-2, lean=0.5, lift=1.4) for turn in (0.9, 2.3, 3.8, 5.2)]
CHARGE = [Pose(lean=0.75, stride=stride, bob=-abs(stride), swing=-2.2, lift=0.2) for stride in (1.3, 0, -1.3, 0)]
FALLEN = [Pose(tumble=-1.5, bob=-2, swing=-1.5, lift=0, stride=0.4)]


def sequence(attack: list[Pose], special: list[Pose]) -> list[Pose]:
    """Frames 1-2 stand, 3-6 walk, 7-11 attack, 12 is hurt, 13-16 are the special move and 17 lies fallen."""
    return STAND + WALK + attack + HURT + special + FALLEN

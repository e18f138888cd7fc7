"""Poses, and the skeleton that inverse kinematics makes of them.

A fighter faces right, with the ground at y = 0. The lead arm and leg are the far ones.
"""

from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from ..pixels import Floats, Point


@dataclass(frozen=True)
class Smear:
    """The streak behind a fast limb: an arc that is thickest at its end."""

    center: Point
    radii: Point
    start: float
    end: float
    width: float = 9


@dataclass(frozen=True)
class Pose:
    """Positions are in pixels on a body of scale 1; angles are in degrees."""

    hip: Point = (-1, 38)
    lean: float = 8  # of the waist, forwards
    curl: float = 4  # of the chest, on top of that
    yaw: float = 48  # of the chest: 0 is in profile, 90 faces the viewer
    nod: float = 0
    lead_hand: Point = (23, 62)
    rear_hand: Point = (9, 55)
    lead_foot: Point = (15, 4)
    rear_foot: Point = (-17, 4)
    lead_toe: float = 0  # upwards
    rear_toe: float = 0
    spin: float = 0  # of the whole body about the hip, forwards
    wind: Point = (-0.35, -1)  # where hair and cloth hang
    face: str = "calm"
    open_hands: bool = False
    smear: Smear | None = None

    def but(self, **changes: Any) -> "Pose":
        return replace(self, **changes)

    def toward(self, other: "Pose", share: float) -> "Pose":
        """The in-between pose; what cannot be blended comes from the nearer one."""
        blended: dict[str, Any] = {}
        for field in fields(self):
            a, b = getattr(self, field.name), getattr(other, field.name)
            if isinstance(a, tuple):
                blended[field.name] = tuple(p + (q - p) * share for p, q in zip(a, b, strict=True))
            elif field.type is float:
                blended[field.name] = a + (b - a) * share
        return replace(self if share < 0.5 else other, **blended, smear=None)


# The poses of each action, by its name. The action's `frames` say at which phase each is shown.
Clips = dict[str, list[Pose]]


@dataclass(frozen=True)
class Build:
    scale: float
    shoulders: float  # half widths
    hips: float
    arm: float  # the length of each of a limb's two bones
    leg: float


@dataclass(frozen=True)
class Limb:
    root: Floats
    joint: Floats
    end: Floats
    pointing: Floats  # the way of the fingers or toes
    glow: float  # far limbs are darker


def unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)


def tilt(degrees: float) -> Floats:
    """Turns row vectors clockwise in the picture."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def basis(yaw: float, lean: float) -> Floats:
    """Rows: forwards, up, and towards the near side."""
    cos, sin = np.cos(np.radians(yaw)), np.sin(np.radians(yaw))
    return np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]]) @ tilt(lean)


def reach(root: Floats, target: Floats, bone: float, bend: float) -> tuple[Floats, Floats]:
    """The middle joint and the end of a limb. It stretches a little, as drawn limbs do."""
    way = (target - root) * [1, 1, 0]
    length = min(float(np.linalg.norm(way)), bone * 2.2)
    end = root + unit(way) * length + [0, 0, target[2] - root[2]]
    sideways = np.sqrt(max(bone**2 - (length / 2) ** 2, 0.5))
    return (root + end) / 2 + unit(way) @ tilt(bend * 90) * sideways, end


class Skeleton:
    """Where each joint of a body is in one pose."""

    def __init__(self, pose: Pose, build: Build) -> None:
        self.pose, self.build = pose, build
        self.hip = np.array([*pose.hip, 0.0]) * build.scale
        self.turn = tilt(pose.spin)
        self.pelvis = basis(pose.yaw * 0.5 + 22, pose.lean * 0.5 + pose.spin)
        self.belly = basis(pose.yaw * 0.8 + 9, pose.lean + pose.spin)
        self.ribs = basis(pose.yaw, pose.lean + pose.curl + pose.spin)
        self.waist = self.hip + self.belly[1] * 9 * build.scale
        self.chest = self.waist + self.ribs[1] * 9 * build.scale
        self.neck = self.chest + self.ribs[1] * 7 * build.scale
        self.head_angle = pose.nod + pose.spin
        self.skull = tilt(self.head_angle)
        self.head = self.neck + (self.ribs[1] * 3 + self.skull[1] * 6 + self.skull[0] * 1.5) * build.scale
        self.wind = unit(np.array([*pose.wind, 0.0]))
        self.lead_arm = self._arm(pose.lead_hand, -1)
        self.rear_arm = self._arm(pose.rear_hand, 1)
        self.lead_leg = self._leg(pose.lead_foot, pose.lead_toe, -1)
        self.rear_leg = self._leg(pose.rear_foot, pose.rear_toe, 1)

    def hanging(self, root: Floats, out: Floats, length: float, flutter: float) -> list[Floats]:
        """A strand that leaves `root` along `out`, bends with the wind and stays above the ground."""
        points = [root]
        for step in range(5):
            share = min(1.0, step / 2.2)
            way = unit(out * (1 - share) + self.wind * share + 1e-3) @ tilt(17 * np.sin(flutter - step * 1.2) * share)
            points.append(np.maximum(points[-1] + way * length / 5, [-99, 2, -99]))
        return points

    def _target(self, point: Point, z: float) -> Floats:
        return self.hip + (np.array([*point, 0.0]) * self.build.scale - self.hip) @ self.turn + [0, 0, z]

    def _arm(self, hand: Point, side: int) -> Limb:
        shoulder = self.chest + self.ribs[1] * 4 * self.build.scale + self.ribs[2] * side * self.build.shoulders
        z = self.build.shoulders + 7 if side > 0 else shoulder[2] + 2
        elbow, wrist = reach(shoulder, self._target(hand, z), self.build.arm, 1)
        return Limb(shoulder, elbow, wrist, unit((wrist - elbow) * [1, 1, 0]), min(0, side * 0.08))

    def _leg(self, foot: Point, toe: float, side: int) -> Limb:
        socket = self.hip - self.pelvis[1] * 2 + self.pelvis[2] * side * self.build.hips
        knee, ankle = reach(socket, self._target(foot, side * 7), self.build.leg, -1)
        knee[1] = max(knee[1], 5)  # it swings out sideways rather than through the floor
        return Limb(socket, knee, ankle, tilt(self.pose.spin - toe)[0], min(0, side * 0.08))

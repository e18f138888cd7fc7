"""Turns poses into sprite frames."""

from types import ModuleType

import numpy as np
from PIL import Image

from ..clay import Clay, Material
from ..pixels import Ramp, blank, from_text, grid, grown, outlined, shade, sheet, stamp
from .rig import Clips, Pose, Skeleton, Smear

CELL = (160, 136)
ORIGIN = (80, 132)  # between the feet, on the ground


def head(fighter: ModuleType, costume: dict[str, Material], face: str) -> Image.Image:
    art = from_text(fighter.CROWN + fighter.FACES[face], fighter.face_key(costume))
    padded = blank(32, 32)
    stamp(padded, art, 16 - art.width // 2, 8)
    return padded


def frame(fighter: ModuleType, costume: dict[str, Material], pose: Pose, flutter: float) -> Image.Image:
    """Draws one pose. `flutter` is an angle that moves the wave in hair and cloth along."""
    body = Skeleton(pose, fighter.BUILD)
    clay = Clay(CELL, ORIGIN, costume)
    fighter.model(clay, body, flutter)
    figure = clay.paint()

    image = _streak(pose.smear, fighter.BUILD.scale, fighter.STREAK) if pose.smear else blank(*CELL)
    stamp(image, figure, 0, 0)
    # A slight tilt would only blur the face.
    angle = 0 if abs(body.head_angle) < 12 else -body.head_angle
    large = head(fighter, costume, pose.face).resize((128, 128), Image.Resampling.NEAREST)
    face = outlined(large.rotate(angle).resize((32, 32), Image.Resampling.NEAREST), costume["skin"].colors[0])
    stamp(image, face, ORIGIN[0] + body.head[0] - 16, ORIGIN[1] - body.head[1] - 16)
    in_front = clay.depth > fighter.BUILD.shoulders + 6.5
    image.paste(figure, mask=Image.fromarray(grown(in_front)))
    return image


def layout(clips: Clips) -> tuple[list[list[Pose]], dict[str, int]]:
    """The distinct clips in the sheet's order, and how many frames come before each action's."""
    distinct: list[list[Pose]] = []
    offsets = {}
    for action, poses in clips.items():
        if poses not in distinct:
            distinct.append(poses)
        offsets[action] = sum(map(len, distinct[: distinct.index(poses)]))
    return distinct, offsets


def fighter_sheet(fighter: ModuleType, costume: dict[str, Material], clips: Clips) -> Image.Image:
    frames = [
        frame(fighter, costume, pose, number / len(poses) * 2 * np.pi)
        for poses in layout(clips)[0]
        for number, pose in enumerate(poses)
    ]
    return sheet(frames, 12)


def _streak(smear: Smear, scale: float, colors: Ramp) -> Image.Image:
    x, y = grid(*CELL)
    u = ((x - ORIGIN[0]) / scale - smear.center[0]) / smear.radii[0]
    v = ((ORIGIN[1] - y) / scale - smear.center[1]) / smear.radii[1]
    sweep = smear.end - smear.start
    along = ((np.degrees(np.arctan2(v, u)) - smear.start) * np.sign(sweep) % 360) / abs(sweep)
    inward = (1 - np.hypot(u, v)) * max(smear.radii) / smear.width
    ragged = along * (0.85 + 0.15 * np.sin(inward * 14))
    return shade(along * (1.15 - inward), colors, mask=(along < 1) & (inward > 0) & (inward < ragged**1.5))

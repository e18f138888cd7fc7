"""What both fighters do alike: moving, guarding and being hit. Each starts from its own stance."""

from math import cos, sin, tau

from .rig import Clips, Pose, Smear

BACKWARDS = (-1, -0.15)  # winds, named for where the hair points
FORWARDS = (1, 0.1)
UPWARDS = (-0.5, 1)
DOWNWARDS = (-0.1, -1)

TUCK = Pose(
    hip=(-5, 50), lean=35, curl=35, nod=45, yaw=20,
    lead_hand=(17, 46), rear_hand=(13, 44), lead_foot=(6, 37), rear_foot=(1, 35), lead_toe=-50, rear_toe=-50,
)  # fmt: skip
LYING = Pose(
    hip=(0, 7), spin=-88, lean=0, curl=0, yaw=25, face="hurt", wind=(-1, -0.3), open_hands=True,
    lead_hand=(4, 10), rear_hand=(-3, 3), lead_foot=(0, -25), rear_foot=(-2, -34), lead_toe=-60, rear_toe=-25,
)  # fmt: skip


def moved(pose: Pose, dx: float, dy: float, feet: bool = False) -> Pose:
    """Shifts the hip and hands, and the feet too if asked."""
    names = ["hip", "lead_hand", "rear_hand"] + ["lead_foot", "rear_foot"] * feet
    return pose.but(**{name: (getattr(pose, name)[0] + dx, getattr(pose, name)[1] + dy) for name in names})


def crouched(stance: Pose) -> Pose:
    return stance.but(
        hip=(-6, 18), lean=28, curl=10, lead_hand=(26, 37), rear_hand=(13, 29),
        lead_foot=(14, 4), rear_foot=(-16, 7), rear_toe=-35,
    )  # fmt: skip


def airborne(stance: Pose) -> Pose:
    return stance.but(
        hip=(-2, 46), lean=14, curl=8, lead_hand=(23, 66), rear_hand=(8, 60),
        lead_foot=(12, 28), rear_foot=(-9, 22), lead_toe=-35, rear_toe=-60, wind=BACKWARDS,
    )  # fmt: skip


def somersault(pose: Pose, spin: float) -> Pose:
    """Turns a tucked body about its middle, which is ahead of the hip."""
    angle = spin / 360 * tau
    dx, dy = 8 - 8 * cos(angle) - 6 * sin(angle), 6 + 8 * sin(angle) - 6 * cos(angle)
    return moved(pose, dx, dy, feet=True).but(spin=spin, wind=(-cos(angle), sin(angle)))


def _breathing(pose: Pose, count: int, depth: float) -> list[Pose]:
    poses = []
    for step in range(count):
        angle = step / count * tau
        sunk = moved(pose, 0, round(depth * (cos(angle) - 1) / 2))
        lead, rear = sunk.lead_hand, sunk.rear_hand
        poses.append(sunk.but(lead_hand=(lead[0], lead[1] + sin(angle)), rear_hand=(rear[0] + sin(angle), rear[1])))
    return poses


def _walking(stance: Pose, direction: int) -> list[Pose]:
    poses = []
    for step in range(6):
        angle = direction * step / 6 * tau
        swing, lift = cos(angle) * 7, sin(angle) * 5
        poses.append(
            moved(stance, direction, 2 - swing / 5).but(
                lean=stance.lean + direction * 4,
                lead_foot=(14 + swing, 4 + max(0, -lift)),
                rear_foot=(-15 - swing, 4 + max(0, lift)),
                lead_toe=max(0, -lift) * 3,
                rear_toe=-max(0, lift) * 6,
                wind=(-0.4 - direction * 0.4, -1),
            )
        )
    return poses


def _movement(stance: Pose) -> Clips:
    crouch, air = crouched(stance), airborne(stance)
    squat = stance.toward(crouch, 0.55)
    rise = air.but(
        lean=0, curl=-4, lead_hand=(17, 78), rear_hand=(-10, 50), lead_foot=(9, 16), rear_foot=(-6, 5), wind=DOWNWARDS
    )
    fall = air.but(lean=5, lead_hand=(27, 68), rear_hand=(2, 62), lead_foot=(12, 10), rear_foot=(-9, 12), wind=UPWARDS)
    dive = crouch.but(
        hip=(-8, 26), lean=62, curl=20, nod=35, lead_hand=(30, 12), rear_hand=(24, 8), rear_foot=(-27, 8),
        lead_foot=(2, 4), open_hands=True, wind=BACKWARDS,
    )  # fmt: skip
    ball = moved(TUCK, 0, -28, feet=True)
    return {
        "STAND": _breathing(stance, 6, 3),
        "WALK": _walking(stance, 1),
        "RETREAT": _walking(stance, -1),
        "CROUCH": _breathing(crouch, 4, 1.2),
        "JUMP": [squat, rise, air, fall],
        "BACK_JUMP": [squat, rise, air, fall],
        "LEAP": [squat, rise, *(somersault(TUCK, spin) for spin in (0, 90, 180, 270)), fall],
        "LAND": [squat.but(wind=BACKWARDS)],
        "ROLL": [squat, dive, *(somersault(ball, spin) for spin in (60, 130, 200, 270, 335)), crouch, squat],
    }


def _defence(stance: Pose) -> Clips:
    high = stance.but(hip=(-4, 36), lean=2, curl=12, yaw=20, lead_hand=(17, 70), rear_hand=(14, 64))
    low = crouched(stance).but(lean=12, yaw=20, lead_hand=(17, 47), rear_hand=(15, 41))
    ready = stance.but(
        hip=(-5, 33), lean=-2, yaw=70, lead_hand=(27, 60), rear_hand=(-3, 42), lead_foot=(20, 4), open_hands=True
    )
    sweep = ready.but(hip=(1, 35), lean=6, lead_hand=(26, 78), rear_hand=(-12, 44), face="shout", wind=BACKWARDS)
    return {
        "GUARD_HIGH": [high],
        "GUARD_LOW": [low],
        "BLOCK_HIGH": [moved(high, -4, -1).but(lean=-6, face="hurt", wind=FORWARDS), moved(high, -2, 0)],
        "BLOCK_LOW": [moved(low, -3, 0).but(lean=4, face="hurt", wind=FORWARDS), moved(low, -1, 0)],
        "PARRY": [ready.but(smear=Smear((10, 52), (26, 28), -70, 80, 5)), ready, ready.toward(stance, 0.6)],
        "DEFLECT": [sweep.but(smear=Smear((8, 58), (32, 32), -60, 60)), sweep.toward(stance, 0.45)],
    }


def _suffering(stance: Pose) -> Clips:
    crouch = crouched(stance)
    snap = stance.but(
        hip=(-4, 38), lean=-14, curl=-18, nod=-28, yaw=60, lead_hand=(17, 52), rear_hand=(-8, 42),
        lead_toe=25, face="hurt", wind=FORWARDS, open_hands=True,
    )  # fmt: skip
    folded = snap.but(hip=(-11, 36), lean=24, curl=28, nod=20, yaw=30, lead_hand=(17, 34), rear_hand=(4, 38))
    low = crouch.but(
        hip=(-9, 17), lean=-4, curl=-10, nod=-22, lead_hand=(16, 32), rear_hand=(-2, 24), face="hurt", wind=FORWARDS
    )
    reeling = snap.but(lean=-18, lead_hand=(8, 84), rear_hand=(-30, 50), lead_foot=(16, 12), yaw=75, face="shout")
    flying = snap.but(
        hip=(0, 34), spin=-30, lead_hand=(20, 58), rear_hand=(10, 44), lead_foot=(6, 2), rear_foot=(-8, -2),
        lead_toe=-40, rear_toe=-50,
    )  # fmt: skip
    crash = LYING.but(hip=(0, 14), spin=-108, curl=22, lead_foot=(14, -18), rear_foot=(6, -24), lead_hand=(22, 34))
    sitting = crouch.but(
        hip=(-4, 7), lean=-24, curl=22, lead_hand=(14, 22), rear_hand=(-24, 4), lead_foot=(18, 4),
        rear_foot=(27, 4), rear_toe=30, face="hurt",
    )  # fmt: skip
    kneeling = crouch.but(
        hip=(-6, 20), lean=34, curl=22, nod=25, lead_hand=(17, 25), rear_hand=(8, 8), rear_foot=(-26, 7), rear_toe=-75
    )
    falling = [crash.but(wind=UPWARDS), moved(crash.toward(LYING, 0.6), 0, 3, feet=True), LYING]
    return {
        "HIT": [snap, snap.toward(stance, 0.3), snap.toward(stance, 0.7)],
        "HIT_LOW": [low, low.toward(crouch, 0.45)],
        "HELD": [folded],
        "HOISTED": [moved(LYING, 0, 22, feet=True).but(curl=-14, nod=-10, wind=DOWNWARDS, rear_foot=(-16, -4))],
        "STAGGER": [reeling, snap.toward(reeling, 0.4), snap.toward(folded, 0.6), folded.toward(stance, 0.6)],
        "LAUNCHED": [
            flying,
            moved(flying, 0, -6, feet=True).but(spin=-58, wind=(1, 0.6)),
            moved(flying, 0, -14, feet=True).but(spin=-84, curl=10, nod=0, wind=(0.4, 1)),
        ],
        "KNOCKDOWN": falling,
        "FALLEN": falling,
        "GET_UP": [sitting, kneeling, crouch.toward(stance, 0.5)],
        "LOSE": [folded.toward(stance, 0.45), kneeling.but(face="hurt")],
    }


def common_clips(name: str, stance: Pose) -> Clips:
    grab = stance.but(
        hip=(6, 35), lean=22, yaw=15, lead_hand=(41, 60), rear_hand=(38, 50), open_hands=True, wind=BACKWARDS
    )
    throw = [stance.toward(grab, 0.5), grab, grab.but(lead_hand=(28, 52), rear_hand=(30, 54), open_hands=False)]
    return _movement(stance) | _defence(stance) | _suffering(stance) | {f"{name}_THROW": throw}

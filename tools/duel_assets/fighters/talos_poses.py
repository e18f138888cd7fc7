"""Talos's own moves."""

from .common_poses import BACKWARDS, DOWNWARDS, FORWARDS, UPWARDS, airborne, common_clips, crouched, moved
from .rig import Clips, Pose, Smear

# fmt: off
STANCE = Pose(hip=(-2, 37), lean=9, curl=6, yaw=58, lead_hand=(30, 55), rear_hand=(7, 44), lead_foot=(18, 4),
              rear_foot=(-19, 4))
CROUCH, AIR = crouched(STANCE), airborne(STANCE)

JAB = STANCE.but(hip=(2, 36), lean=13, yaw=75, lead_hand=(48, 57), rear_hand=(4, 46), wind=(-1, -0.7))
WIND_UP = STANCE.but(hip=(-8, 35), lean=-8, curl=-2, yaw=100, lead_hand=(22, 60), rear_hand=(-33, 50), lead_toe=20,
                     wind=(0.3, -1))
SMASH = STANCE.but(hip=(9, 33), lean=24, curl=8, yaw=-22, lead_hand=(4, 42), rear_hand=(54, 53), lead_foot=(24, 4),
                   rear_foot=(-22, 7), rear_toe=-35, face="shout", wind=BACKWARDS)
LOW = CROUCH.but(hip=(-1, 17), lean=36, yaw=75, lead_hand=(46, 15), rear_hand=(8, 26))
DRAW_BACK = CROUCH.but(lean=12, yaw=95, lead_hand=(22, 34), rear_hand=(-32, 28))
SCYTHE = CROUCH.but(hip=(5, 17), lean=48, curl=14, yaw=-20, lead_hand=(4, 26), rear_hand=(52, 12), lead_foot=(18, 4),
                    rear_foot=(-27, 7), face="shout", wind=BACKWARDS)
BOOT = AIR.but(lean=-8, lead_foot=(36, 24), lead_toe=35, rear_hand=(-14, 54), face="shout")
HOIST = STANCE.but(hip=(-3, 42), lean=-8, curl=-10, yaw=50, lead_hand=(4, 92), rear_hand=(-16, 92), face="shout")
HAMMER = AIR.but(lean=38, curl=20, yaw=5, lead_hand=(40, 44), rear_hand=(38, 40), lead_foot=(2, 22),
                 rear_foot=(-16, 24), face="shout", wind=UPWARDS)
POUND = CROUCH.but(hip=(0, 22), lean=52, curl=22, nod=15, yaw=5, lead_hand=(38, 9), rear_hand=(33, 7),
                   rear_foot=(-24, 6), face="shout", wind=UPWARDS)
DIP = CROUCH.but(hip=(-2, 22), lean=30, yaw=85, lead_hand=(24, 40), rear_hand=(-12, 16))
UPPERCUT = STANCE.but(hip=(7, 45), lean=4, curl=-8, nod=-14, yaw=-25, lead_hand=(-8, 46), rear_hand=(24, 98),
                      lead_foot=(15, 8), rear_foot=(-10, 6), lead_toe=-30, rear_toe=-50, face="shout", wind=DOWNWARDS)
BRACE = STANCE.but(hip=(-8, 30), lean=18, yaw=90, lead_hand=(12, 42), rear_hand=(-20, 38), rear_foot=(-26, 6),
                   rear_toe=-30)
CHARGE = STANCE.but(hip=(5, 33), lean=40, curl=8, yaw=-30, lead_hand=(-2, 40), rear_hand=(33, 47), lead_foot=(22, 6),
                    rear_foot=(-28, 11), rear_toe=-60, face="shout", wind=(-1, 0.3))
CLINCH = STANCE.but(hip=(1, 30), lean=24, yaw=15, lead_hand=(33, 46), rear_hand=(30, 38))
PRESS = HOIST.but(hip=(0, 40), lean=0, curl=-4, yaw=70, lead_hand=(17, 90), rear_hand=(-13, 90), open_hands=True)
FLEX = STANCE.but(hip=(0, 41), lean=-2, curl=-3, yaw=80, lead_hand=(26, 80), rear_hand=(-9, 44), face="shout",
                  wind=(-1, -0.6))
RUSH = Smear((10, 46), (38, 34), 110, -25, 9)

CLIPS: Clips = common_clips("TALOS", STANCE) | {
    "TALOS_LIGHT": [STANCE.toward(JAB, 0.3), JAB, STANCE.toward(JAB, 0.55)],
    "TALOS_HEAVY": [STANCE.toward(WIND_UP, 0.6), WIND_UP, WIND_UP.toward(SMASH, 0.5),
                    SMASH.but(smear=Smear((12, 52), (52, 24), 160, -5, 22)), SMASH,
                    SMASH.but(rear_hand=(42, 38), lean=28), SMASH.toward(STANCE, 0.6)],
    "TALOS_LOW": [CROUCH.toward(LOW, 0.3), LOW, CROUCH.toward(LOW, 0.55)],
    "TALOS_SWEEP": [DRAW_BACK, DRAW_BACK.toward(SCYTHE, 0.55),
                    SCYTHE.but(smear=Smear((10, 12), (54, 18), 190, -14, 30)), SCYTHE, SCYTHE.toward(CROUCH, 0.55)],
    "TALOS_AIR_LIGHT": [AIR.toward(BOOT, 0.3), BOOT, AIR.toward(BOOT, 0.4)],
    "TALOS_AIR_HEAVY": [AIR.but(lean=-8, curl=-8, lead_hand=(4, 96), rear_hand=(-14, 96)),
                        HAMMER.but(smear=Smear((10, 58), (42, 44), 100, -32, 15)), HAMMER, AIR.toward(HAMMER, 0.4)],
    "TALOS_SPECIAL_QUAKE": [STANCE.toward(HOIST, 0.55), HOIST, HOIST.but(lean=-13, lead_foot=(16, 14)),
                            POUND.but(smear=Smear((6, 42), (44, 52), 95, -40, 17)), POUND.but(wind=BACKWARDS),
                            POUND.toward(STANCE, 0.55)],
    "TALOS_SPECIAL_ATLAS": [DIP, DIP.toward(UPPERCUT, 0.5).but(rear_hand=(38, 52), face="shout",
                                                               smear=Smear((4, 48), (44, 38), -90, 12, 13)),
                            UPPERCUT.but(smear=Smear((8, 62), (36, 50), -55, 70, 18)), UPPERCUT,
                            UPPERCUT.toward(STANCE, 0.3).but(wind=BACKWARDS), UPPERCUT.toward(DIP, 0.7),
                            DIP.toward(STANCE, 0.6)],
    "TALOS_SPECIAL_RAM": [STANCE.toward(BRACE, 0.6), BRACE, CHARGE.but(smear=RUSH),
                          moved(CHARGE, 0, 2).but(lead_foot=(-14, 12), lead_toe=-60, rear_foot=(14, 4), rear_toe=0,
                                                  smear=RUSH),
                          CHARGE.but(lean=20, lead_foot=(28, 4), lead_toe=25, rear_foot=(-18, 5), wind=FORWARDS),
                          CHARGE.toward(STANCE, 0.6)],
    "TALOS_TOSS": [CLINCH, CLINCH.toward(PRESS, 0.6), PRESS,
                   POUND.but(open_hands=True, rear_hand=(42, 26), lead_hand=(44, 30),
                             smear=Smear((6, 48), (48, 52), 100, -22, 15)), POUND.toward(STANCE, 0.55)],
    "WIN": [STANCE.toward(CROUCH, 0.3), STANCE.toward(FLEX, 0.6)],
    "GLORY": [FLEX, FLEX.but(lead_hand=(25, 81)), FLEX.but(lead_hand=(24, 81)), FLEX.but(lead_hand=(25, 81))],
}
# fmt: on

"""Brasa's own moves."""

from .common_poses import BACKWARDS, DOWNWARDS, FORWARDS, UPWARDS, airborne, common_clips, crouched, moved
from .rig import Clips, Pose, Smear

# fmt: off
STANCE = Pose(hip=(-1, 38), lean=8, curl=3, yaw=55, lead_hand=(25, 61), rear_hand=(7, 51), lead_foot=(17, 4))
CROUCH, AIR = crouched(STANCE), airborne(STANCE)

JAB = STANCE.but(hip=(4, 37), lean=14, yaw=78, lead_hand=(46, 59), rear_hand=(8, 54), wind=(-1, -0.7))
COIL = STANCE.but(hip=(-5, 34), lean=14, yaw=85, lead_hand=(20, 50), rear_hand=(-20, 50), rear_foot=(-22, 6),
                  rear_toe=-30, wind=(0.3, -1))
CHAMBER = STANCE.but(hip=(3, 43), lean=-12, yaw=30, lead_hand=(14, 68), rear_hand=(-12, 52), lead_foot=(6, 4),
                     rear_foot=(12, 30), rear_toe=-60, wind=BACKWARDS)
KICK = CHAMBER.but(hip=(11, 44), lean=-34, curl=10, yaw=20, lead_hand=(12, 68), rear_hand=(-20, 40),
                   rear_foot=(54, 58), rear_toe=22, face="shout")
SHIN = CROUCH.but(hip=(2, 15), lean=-8, curl=16, lead_foot=(43, 7), lead_toe=15, lead_hand=(19, 36),
                  rear_hand=(6, 30), rear_foot=(-8, 4), rear_toe=0)
WINDMILL = CROUCH.but(hip=(-4, 16), lean=44, curl=14, yaw=80, lead_hand=(22, 6), rear_hand=(2, 6), lead_foot=(8, 4),
                      rear_foot=(-40, 6), open_hands=True, wind=FORWARDS)
SWEEP = CROUCH.but(hip=(13, 12), lean=-42, curl=18, yaw=35, lead_hand=(12, 34), rear_hand=(-14, 5), lead_foot=(12, 4),
                   rear_foot=(56, 7), rear_toe=10, face="shout", open_hands=True, wind=BACKWARDS)
KNEE = AIR.but(lean=24, yaw=75, lead_hand=(41, 48), rear_hand=(4, 60), face="shout")
FLYING = AIR.but(hip=(2, 42), lean=-24, curl=18, yaw=70, lead_foot=(41, 22), lead_toe=-15, rear_foot=(4, 26),
                 lead_hand=(20, 58), rear_hand=(-24, 60), face="shout", wind=(-1, 0.6))
GATHER = STANCE.but(hip=(-7, 33), lean=-2, curl=8, yaw=88, lead_hand=(20, 60), rear_hand=(-29, 50),
                    rear_foot=(-22, 4), open_hands=True, wind=(0.5, -1))
CAST = STANCE.but(hip=(7, 31), lean=24, yaw=8, lead_hand=(42, 57), rear_hand=(42, 49), lead_foot=(23, 4),
                  rear_foot=(-25, 4), open_hands=True, face="shout", wind=(-1, 0.2))
RISE = AIR.but(hip=(4, 46), lean=-38, curl=-6, nod=-20, yaw=30, lead_hand=(0, 70), rear_hand=(-30, 44),
               lead_foot=(2, 8), lead_toe=-65, rear_foot=(27, 83), rear_toe=65, face="shout", wind=DOWNWARDS)
AXE = CHAMBER.but(hip=(2, 50), lean=-24, yaw=40, lead_foot=(-2, 14), lead_toe=-50, rear_foot=(17, 91), rear_toe=100,
                  lead_hand=(14, 66), rear_hand=(-28, 58))
CHOP = KICK.but(hip=(9, 40), lean=-4, curl=16, rear_foot=(50, 38), rear_toe=55, lead_foot=(0, 4), wind=UPWARDS)
CLINCH = STANCE.but(hip=(3, 38), lean=14, yaw=15, lead_hand=(32, 62), rear_hand=(29, 56))
PROUD = STANCE.but(hip=(0, 44), lean=-3, curl=-3, yaw=70, lead_hand=(15, 93), rear_hand=(-7, 49), lead_foot=(10, 4),
                   rear_foot=(-10, 4), face="shout", wind=(-1, -0.4))

CLIPS: Clips = common_clips("BRASA", STANCE) | {
    "BRASA_LIGHT": [STANCE.toward(JAB, 0.35), JAB, STANCE.toward(JAB, 0.55)],
    "BRASA_HEAVY": [STANCE.toward(COIL, 0.6), COIL, CHAMBER, KICK.but(smear=Smear((11, 42), (55, 46), -62, 28, 17)),
                    KICK, CHAMBER.toward(KICK, 0.25), CHAMBER.toward(STANCE, 0.6)],
    "BRASA_LOW": [CROUCH.toward(SHIN, 0.4), SHIN, CROUCH.toward(SHIN, 0.55)],
    "BRASA_SWEEP": [WINDMILL, WINDMILL.toward(SWEEP, 0.6), SWEEP.but(smear=Smear((10, 10), (60, 15), 190, -14, 34)),
                    SWEEP, SWEEP.toward(CROUCH, 0.55)],
    "BRASA_AIR_LIGHT": [AIR.toward(KNEE, 0.3), KNEE, AIR.toward(KNEE, 0.4)],
    "BRASA_AIR_HEAVY": [AIR.toward(FLYING, 0.25), FLYING.but(smear=Smear((4, 42), (52, 44), 40, -32, 11)), FLYING,
                        AIR.toward(FLYING, 0.4)],
    "BRASA_SPECIAL_EMBER": [STANCE.toward(GATHER, 0.6), GATHER, GATHER.toward(CAST, 0.55), CAST, CAST,
                            CAST.toward(STANCE, 0.55)],
    "BRASA_SPECIAL_PHOENIX": [CROUCH.but(yaw=80, rear_hand=(-16, 24)),
                              KICK.but(smear=Smear((8, 44), (52, 44), -85, 26, 18)),
                              RISE.but(smear=Smear((4, 50), (44, 48), -60, 66, 20)),
                              RISE.but(spin=-65, wind=(1, -1), smear=Smear((2, 50), (46, 48), 10, 128, 14)),
                              AIR.but(spin=-170, wind=FORWARDS), AIR.but(spin=-280, wind=UPWARDS),
                              AIR.but(lead_foot=(12, 10), rear_foot=(-9, 12), wind=UPWARDS)],
    "BRASA_SPECIAL_COMET": [COIL, moved(CHAMBER, 0, 5, feet=True), AXE, AXE.but(rear_foot=(8, 93), lean=-28),
                            CHOP.but(smear=Smear((8, 46), (52, 54), 95, -10, 20)),
                            CHOP.but(hip=(7, 30), lean=18, rear_foot=(40, 5), rear_toe=20, lead_foot=(-8, 4)),
                            STANCE.toward(CROUCH, 0.4)],
    "BRASA_TOSS": [CLINCH, CHAMBER.but(lean=10, lead_hand=(30, 60), rear_hand=(26, 56), face="shout"),
                   KICK.but(rear_foot=(50, 48), rear_toe=70, smear=Smear((11, 42), (48, 40), -70, 14, 12)),
                   CHAMBER.toward(STANCE, 0.4)],
    "WIN": [STANCE.toward(CROUCH, 0.3), STANCE.toward(PROUD, 0.6)],
    "GLORY": [PROUD] * 4,
}
# fmt: on

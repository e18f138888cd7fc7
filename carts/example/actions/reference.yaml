# The two actions of PCAM-24's reference example. Press F6 while playing to repaint them.

HEAVY_ARMOR_ATK:
  wrap: terminate
  stall_on_hit: 4   # hit-stop
  frames: {0: 3, 3: 4, 8: 5, 10: 6, 13: 7, 16: 8, 20: 9}
  windows:
    - {property: IMPACT, phases: 10-13, damage: 30, box: [16, -70, 46, 32]}
    - {property: MITIGATE, phases: 6-13, hits: 1}   # armour
  cancels:
    - {phases: 0-5, into: [DODGE_ROLL]}

DODGE_ROLL:
  wrap: terminate
  frames: {0: 3, 4: 4, 7: 5, 9: 6, 11: 7, 13: 8, 15: 9, 17: 10, 21: 11}
  windows:
    - {property: VOID, phases: 7-12}

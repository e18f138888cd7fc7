HEAVY_ARMOR_ATK:
  wrap: terminate
  stall_on_hit: 4
  windows:
    - {property: IMPACT, phases: 10-13, damage: 30, box: [8, -32, 28, 14]}
    - {property: MITIGATE, phases: 6-13, hits: 1}
  cancels:
    - {phases: 0-5, into: [DODGE_ROLL]}
DODGE_ROLL:
  wrap: terminate
  windows:
    - {property: VOID, phases: 7-12}

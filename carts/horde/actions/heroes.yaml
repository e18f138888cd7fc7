# Boxes lie on the ground, around the feet. Every sheet has the same frames: see tools/horde_assets/poses.py.

STAND: {wrap: loop, ticks: 48, frames: {0: 1, 12: 2}}
WALK: {wrap: loop, ticks: 24, frames: {0: 3, 6: 4, 12: 5, 18: 6}}

SLASH: &slash
  wrap: terminate
  ticks: 18
  stall_on_hit: 2
  defender_stall_on_hit: 3
  frames: {0: 7, 3: 8, 6: 9, 9: 10, 18: 11}
  windows:
    - property: IMPACT
      phases: 6-10
      box: [-2, -20, 30, 40]
      damage: 2
      reaction: STAGGER
      data: {push: 2, effect: slash, sound: swing}
  cancels:
    - {phases: 17-23, into: SECOND_SLASH}
    - {phases: 0-23, into: [ROLL, RAM, BLAZE]}

SECOND_SLASH:
  <<: *slash
  frames: {0: 10, 6: 9, 9: 8, 18: 7}
  cancels:
    - {phases: 17-23, into: FINISHER}
    - {phases: 0-23, into: [ROLL, RAM, BLAZE]}

FINISHER:
  wrap: terminate
  ticks: 28
  stall_on_hit: 4
  defender_stall_on_hit: 4
  frames: {0: 7, 3: 8, 7: 9, 9: 10, 19: 11}
  windows:
    - property: IMPACT
      phases: 7-11
      box: [-22, -26, 54, 52]
      damage: 3
      reaction: STAGGER
      data: {push: 5, effect: whirl, sound: whirl}
    - {property: MARKER, name: lunge, phases: 5-9, data: {speed: 2}}
    - {property: MARKER, name: thunder, phases: 7}
  cancels:
    - {phases: 12-23, into: [ROLL, RAM, BLAZE]}

ROLL: &roll
  wrap: terminate
  ticks: 24
  frames: {0: 13, 5: 14, 10: 15, 15: 16, 20: 2}
  windows:
    - {property: VOID, phases: 0-18, data: {sound: roll}}
    - {property: MARKER, name: lunge, phases: 0-17, data: {speed: 3}}
  cancels:
    - {phases: 18-23, into: [SLASH, BLAZE]}

RAM:
  <<: *roll
  windows:
    - {property: VOID, phases: 0-18, data: {sound: roll}}
    - {property: MARKER, name: lunge, phases: 0-17, data: {speed: 3}}
    - {property: IMPACT, phases: 2-17, box: [-12, -12, 24, 24], damage: 2, reaction: STAGGER, data: {push: 3}}

BLAZE:
  wrap: terminate
  ticks: 32
  defender_stall_on_hit: 6
  frames: {0: 8, 5: 9, 7: 10, 18: 11}
  windows:
    - {property: VOID, phases: 0-23}
    - property: IMPACT
      phases: 5-12
      boxes: [[-54, -32, 108, 64], [-36, -48, 72, 96]]
      damage: 8
      reaction: STAGGER
      data: {push: 6, effect: ring, sound: blaze, shake: 5}

THUNDER:
  wrap: loop
  data: {speed: 4, life: 26}
  windows:
    - {property: IMPACT, phases: 0-23, box: [-6, -18, 14, 36], damage: 2, reaction: STAGGER, data: {push: 2}}

HURT: {wrap: terminate, ticks: 16, frames: {0: 12}}
FALLEN: {wrap: clamp, frames: {0: 12, 8: 17}, windows: [{property: VOID, phases: 0-23}]}

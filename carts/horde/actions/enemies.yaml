# Each attack is telegraphed: while it is in ANTICIPATION, the ground that it will cover is marked.
# `reach` is how near a hero must be for it to start.

SHAMBLE: {wrap: loop, ticks: 36, frames: {0: 3, 6: 4, 12: 5, 18: 6}}
STAGGER: {wrap: terminate, ticks: 22, frames: {0: 12}}

HACK:
  wrap: terminate
  ticks: 60
  data: {reach: 22}
  frames: &swing {0: 7, 5: 8, 14: 9, 15: 10, 20: 11}
  windows:
    - {property: IMPACT, phases: 14-15, box: [2, -10, 20, 20], damage: 1, reaction: HURT, data: {push: 3, sound: hack}}

SWOOP:
  wrap: terminate
  ticks: 64
  data: {reach: 46, travel: 42}
  frames: *swing
  windows:
    - {property: IMPACT, phases: 14-18, box: [-4, -5, 10, 10], damage: 1, reaction: HURT, data: {push: 2, sound: swoop}}
    - {property: MARKER, name: lunge, phases: 14-18, data: {speed: 3}}

CAST:
  wrap: terminate
  ticks: 72
  data: {reach: 110}
  stages: {active: 14-15}
  frames: *swing
  windows:
    - {property: MARKER, name: bolts, phases: 14, data: {count: 1, sound: cast}}

BOLT:
  wrap: loop
  data: {speed: 2, life: 110}
  windows:
    - {property: IMPACT, phases: 0-23, box: [-3, -3, 6, 6], damage: 1, reaction: HURT, once: true, data: {push: 2}}

SMASH:
  wrap: terminate
  ticks: 84
  data: {reach: 34}
  frames: *swing
  windows:
    - {property: MITIGATE, phases: 0-15, reduce: 0}    # armour: it takes the damage, and swings anyway
    - property: IMPACT
      phases: 14-15
      box: [2, -20, 40, 40]
      damage: 2
      reaction: HURT
      data: {push: 5, effect: dust, sound: smash, shake: 3}

# The Minotaur is armoured in all that it does, but for the daze after a charge.
STALK:
  wrap: loop
  ticks: 44
  frames: {0: 3, 6: 4, 12: 5, 18: 6}
  windows:
    - &armour {property: MITIGATE, phases: 0-23, reduce: 0}

CLEAVE:
  wrap: terminate
  ticks: 76
  data: {reach: 48}
  frames: *swing
  windows:
    - *armour
    - property: IMPACT
      phases: 14-15
      box: [0, -30, 58, 60]
      damage: 3
      reaction: HURT
      data: {push: 6, effect: dust, sound: smash, shake: 5}

QUAKE:
  wrap: terminate
  ticks: 100
  data: {reach: 130}
  frames: *swing
  windows:
    - *armour
    - {property: MARKER, name: bolts, phases: 15, data: {count: 12}}
    - property: IMPACT
      phases: 14-15
      box: [-40, -40, 80, 80]
      damage: 2
      reaction: HURT
      data: {push: 6, effect: ring, sound: blaze, shake: 7}

CHARGE:
  wrap: {nest: DAZED}
  ticks: 96
  data: {reach: 150, travel: 160}
  frames: {0: 12, 4: 14, 12: 13, 13: 14, 14: 15, 15: 16, 16: 13, 17: 14, 18: 15, 19: 16, 20: 13, 21: 14}
  windows:
    - {<<: *armour, phases: 0-21}    # a window that held phase 23 would last through the daze
    - {property: MARKER, name: lunge, phases: 12-21, data: {speed: 4, sound: roar}}
    - {property: IMPACT, phases: 12-21, box: [-10, -16, 30, 32], damage: 2, reaction: HURT, data: {push: 7}}

DAZED: {wrap: terminate, ticks: 50, frames: {0: 10, 18: 11}}

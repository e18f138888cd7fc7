# Talos: slow and strong, with more armour and a longer throw. Heavy cancels into a special on a hit.
# The free fields are explained in common.yaml.

TALOS_LIGHT:
  wrap: terminate
  ticks: 20
  frames: {0: 1, 7: 2, 16: 3}
  windows:
    - &light
      property: IMPACT
      phases: 7-10
      box: [16, -70, 42, 18]
      damage: 46
      reaction: HIT
      hit_stun: 18
      block_stun: 12
      stall_on_hit: 8
      stall_on_block: 6
      defender_stall_on_hit: 8
      defender_stall_on_block: 6
      data: {push: 16, impact: light, sound: swish}
  cancels: &chain
    - {phases: 7-17, into: [TALOS_HEAVY, TALOS_SPECIAL_*], on: [hit, block]}
    - {phases: 15-23, into: [TALOS_LIGHT, TALOS_LOW], on: [hit, block]}

TALOS_HEAVY:
  wrap: terminate
  ticks: 46
  frames: {0: 1, 3: 2, 8: 3, 10: 4, 13: 5, 16: 6, 20: 7}
  windows:
    - &armour
      {property: MITIGATE, phases: 2-11, hits: 2, reduce: 50, except: [throw, sweep], stall: 8, attacker_stall: 8}
    - &heavy
      property: IMPACT
      phases: 10-12
      box: [18, -72, 48, 28]
      damage: 128
      reaction: HIT
      hit_stun: 26
      block_stun: 18
      stall_on_hit: 13
      stall_on_block: 9
      defender_stall_on_hit: 13
      defender_stall_on_block: 9
      data: {push: 28, impact: heavy, sound: swing}
    - {property: MARKER, name: step, phases: 7-9, data: {speed: 160}}
    - {property: HURTBOX, phases: 13-17, box: [16, -66, 36, 22], extra: true}
  cancels:
    - {phases: 10-14, into: TALOS_SPECIAL_*, on: hit}

TALOS_LOW:
  wrap: terminate
  ticks: 24
  frames: {0: 1, 7: 2, 16: 3}
  reactions: {HIT: HIT_LOW}
  windows:
    - {<<: *light, phases: 7-10, box: [14, -26, 42, 20], damage: 36, tags: low}
    - &crouching {property: HURTBOX, phases: 0-23, box: [-17, -58, 38, 58]}
  cancels: *chain

TALOS_SWEEP:
  wrap: terminate
  ticks: 46
  frames: {0: 1, 5: 2, 7: 3, 10: 4, 17: 5}
  reactions: {HIT: HIT_LOW}
  windows:
    - {<<: *heavy, phases: 7-9, box: [16, -22, 48, 22], damage: 95, tags: [low, sweep], reaction: LAUNCHED}
    - *crouching
    - {property: HURTBOX, phases: 10-16, box: [16, -24, 38, 24], extra: true}

TALOS_AIR_LIGHT:
  wrap: clamp
  frames: {0: 1, 5: 2, 16: 3}
  reactions: &falls {HIT: LAUNCHED, STAGGER: LAUNCHED}
  windows:
    - {<<: *light, phases: 5-14, box: [6, -44, 40, 24], damage: 52, tags: [overhead, air]}
    - &tucked {property: HURTBOX, phases: 0-23, box: [-15, -82, 30, 54]}
    - &no_throws {property: VOID, phases: 0-23, against: throw}

TALOS_AIR_HEAVY:
  wrap: clamp
  frames: {0: 1, 9: 2, 13: 3, 20: 4}
  reactions: *falls
  windows:
    - <<: *heavy
      phases: 9-15
      box: [8, -70, 44, 42]
      damage: 100
      tags: [overhead, air]
      data: {push: 12, impact: heavy, sound: swing}
    - *tucked
    - *no_throws

TALOS_THROW:
  wrap: terminate
  ticks: 34
  frames: {0: 1, 4: 2, 13: 3}
  windows:
    - {property: IMPACT, phases: 4-6, box: [12, -50, 31, 30], tags: throw, reaction: HELD, follow_up: TALOS_TOSS,
       data: {sound: swish}}
    - {property: COUNTER, phases: 0-6, against: throw, punish: BLOCK_HIGH, follow_up: BLOCK_HIGH, stall: 8,
       attacker_stall: 8}

# The first IMPACT does no damage: it turns the victim on its back for the lift.
TALOS_TOSS:
  wrap: terminate
  ticks: 62
  frames: {0: 1, 4: 2, 7: 3, 14: 4, 21: 5}
  windows:
    - {property: VOID, phases: 0-23}
    - {property: MARKER, name: hold, phases: 0-3, data: {hold_x: 40, hold_y: 0}}
    - {property: MARKER, name: hold, phases: 4-6, data: {hold_x: 22, hold_y: -42}}
    - {property: MARKER, name: hold, phases: 7-12, data: {hold_x: 2, hold_y: -78}}
    - {property: MARKER, name: hold, phases: 13-15, data: {hold_x: 62, hold_y: 0}}
    - {property: IMPACT, phases: 4, box: [0, -70, 60, 70], tags: toss, reaction: HOISTED}
    - {<<: *heavy, phases: 15, box: [40, -24, 40, 24], damage: 148, tags: toss, reaction: LAUNCHED,
       data: {push: 18, lift: 30, impact: slam}}

TALOS_SPECIAL_QUAKE:
  wrap: terminate
  ticks: 52
  buffer: 6
  frames: {0: 1, 2: 2, 5: 3, 9: 4, 12: 5, 20: 6}
  windows:
    - {property: MARKER, name: shoot, phases: 9, data: {shot: TALOS_QUAKE, x: 44, y: -12, sound: rumble}}

# Must be guarded low or jumped, and dies away after `life` ticks.
TALOS_QUAKE:
  wrap: loop
  ticks: 12
  data: {velocity: 28, look: quake, life: 48}
  windows:
    - <<: *heavy
      phases: 0-23
      box: [-10, -10, 28, 22]
      damage: 70
      chip: 14
      tags: [projectile, low]
      reaction: LAUNCHED
      once: true
      data: {push: 14, impact: heavy}
    - {property: VOID, phases: 0-23, except: projectile}
    - {property: HURTBOX, phases: 0-23, box: [-10, -10, 28, 22]}

# Attacks from the air pass through it.
TALOS_SPECIAL_ATLAS:
  wrap: terminate
  ticks: 52
  buffer: 6
  frames: {0: 1, 4: 2, 6: 3, 9: 4, 14: 5, 17: 6, 21: 7}
  windows:
    - {property: VOID, phases: 0-8, against: air}
    - {property: MARKER, name: step, phases: 2-5, data: {speed: 170}}
    - {<<: *heavy, phases: 4-5, group: fist, box: [12, -68, 40, 40], damage: 115, chip: 16, reaction: LAUNCHED,
       data: {push: 14, lift: 62, impact: heavy, sound: swing}}
    - {<<: *heavy, phases: 6-8, group: fist, box: [4, -122, 42, 66], damage: 100, chip: 14, reaction: LAUNCHED,
       data: {push: 14, lift: 54, impact: heavy}}

# An armoured charge. On contact it skips to phase `skip`, so that it stops there.
TALOS_SPECIAL_RAM:
  wrap: terminate
  ticks: 56
  buffer: 6
  frames: {0: 1, 2: 2, 6: 3, 8: 4, 10: 3, 12: 4, 13: 3, 15: 5, 21: 6}
  windows:
    - {<<: *armour, phases: 3-13, hits: 1}
    - {property: MARKER, name: charge, phases: 5-13, data: {speed: 340, sound: swing}}
    - {<<: *heavy, phases: 6-13, box: [12, -68, 32, 44], damage: 95, chip: 16, reaction: LAUNCHED, block_stun: 10,
       data: {push: 30, impact: slam, skip: 14}}

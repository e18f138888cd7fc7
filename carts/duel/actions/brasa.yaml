# Brasa: quick, with long legs and a fireball. Light cancels into heavy, and either into a special.
# The free fields are explained in common.yaml.

BRASA_LIGHT:
  wrap: terminate
  ticks: 16
  frames: {0: 1, 6: 2, 15: 3}
  windows:
    - &light
      property: IMPACT
      phases: 6-9
      box: [14, -66, 34, 14]
      damage: 44
      reaction: HIT
      hit_stun: 17
      block_stun: 11
      stall_on_hit: 7
      stall_on_block: 6
      defender_stall_on_hit: 7
      defender_stall_on_block: 6
      data: {push: 13, impact: light, sound: swish}
  cancels: &chain
    - {phases: 6-17, into: [BRASA_HEAVY, BRASA_SPECIAL_*], on: [hit, block]}
    - {phases: 13-23, into: [BRASA_LIGHT, BRASA_LOW], on: [hit, block]}

BRASA_HEAVY:
  wrap: terminate
  ticks: 38
  frames: {0: 1, 2: 2, 6: 3, 9: 4, 12: 5, 16: 6, 20: 7}
  windows:
    - {property: MITIGATE, phases: 3-10, hits: 1, reduce: 50, except: [throw, sweep], stall: 8, attacker_stall: 8}
    - &heavy
      property: IMPACT
      phases: 9-11
      box: [16, -70, 46, 28]
      damage: 108
      reaction: HIT
      hit_stun: 23
      block_stun: 16
      stall_on_hit: 11
      stall_on_block: 8
      defender_stall_on_hit: 11
      defender_stall_on_block: 8
      data: {push: 22, impact: heavy, sound: swing}
    - {property: MARKER, name: step, phases: 5-8, data: {speed: 90}}
    - {property: HURTBOX, phases: 12-16, box: [14, -62, 34, 20], extra: true}
  cancels:
    - {phases: 9-14, into: BRASA_SPECIAL_*, on: hit}

BRASA_LOW:
  wrap: terminate
  ticks: 20
  frames: {0: 1, 7: 2, 16: 3}
  reactions: {HIT: HIT_LOW}
  windows:
    - {<<: *light, phases: 7-10, box: [12, -16, 38, 16], damage: 36, tags: low, hit_stun: 15}
    - &crouching {property: HURTBOX, phases: 0-23, box: [-15, -56, 33, 56]}
  cancels: *chain

BRASA_SWEEP:
  wrap: terminate
  ticks: 40
  frames: {0: 1, 4: 2, 6: 3, 9: 4, 16: 5}
  reactions: {HIT: HIT_LOW}
  windows:
    - {<<: *heavy, phases: 6-8, box: [14, -16, 49, 16], damage: 85, tags: [low, sweep], reaction: LAUNCHED}
    - *crouching
    - {property: HURTBOX, phases: 9-15, box: [14, -16, 38, 16], extra: true}

BRASA_AIR_LIGHT:
  wrap: clamp
  frames: {0: 1, 4: 2, 15: 3}
  reactions: &falls {HIT: LAUNCHED, STAGGER: LAUNCHED}
  windows:
    - {<<: *light, phases: 4-13, box: [6, -58, 38, 24], damage: 48, tags: [overhead, air]}
    - &tucked {property: HURTBOX, phases: 0-23, box: [-13, -76, 26, 50]}
    - &no_throws {property: VOID, phases: 0-23, against: throw}

BRASA_AIR_HEAVY:
  wrap: clamp
  frames: {0: 1, 7: 2, 11: 3, 19: 4}
  reactions: *falls
  windows:
    - <<: *heavy
      phases: 7-15
      box: [2, -40, 44, 26]
      damage: 85
      tags: [overhead, air]
      data: {push: 10, impact: heavy, sound: swing}
    - *tucked
    - *no_throws

# Two throws that meet counter each other, which is how a throw is broken.
BRASA_THROW:
  wrap: terminate
  ticks: 30
  frames: {0: 1, 4: 2, 13: 3}
  windows:
    - {property: IMPACT, phases: 5-6, box: [10, -50, 24, 30], tags: throw, reaction: HELD, follow_up: BRASA_TOSS,
       data: {sound: swish}}
    - {property: COUNTER, phases: 0-6, against: throw, punish: BLOCK_HIGH, follow_up: BLOCK_HIGH, stall: 8,
       attacker_stall: 8}

BRASA_TOSS:
  wrap: terminate
  ticks: 40
  frames: {0: 1, 6: 2, 11: 3, 18: 4}
  windows:
    - {property: VOID, phases: 0-23}
    - {property: MARKER, name: hold, phases: 0-10, data: {hold_x: 40, hold_y: 0}}
    - {<<: *heavy, phases: 11-12, box: [0, -70, 60, 70], damage: 125, tags: toss, reaction: LAUNCHED,
       data: {push: 34, impact: heavy, sound: swing}}

BRASA_SPECIAL_EMBER:
  wrap: terminate
  ticks: 43
  buffer: 6
  frames: {0: 1, 2: 2, 6: 3, 7: 4, 12: 5, 20: 6}
  windows:
    - {property: MARKER, name: shoot, phases: 7, data: {shot: BRASA_EMBER, x: 44, y: -53, sound: fire}}

BRASA_EMBER:
  wrap: loop
  ticks: 18
  data: {velocity: 32, look: fireball}
  windows:
    - <<: *heavy
      phases: 0-23
      box: [-8, -8, 22, 16]
      damage: 80
      chip: 12
      tags: projectile
      once: true
      data: {push: 20, impact: heavy}
    - {property: VOID, phases: 0-23, except: projectile}
    - {property: HURTBOX, phases: 0-23, box: [-8, -8, 22, 16]}

# Nothing touches its start, but it lands slowly.
BRASA_SPECIAL_PHOENIX:
  wrap: clamp
  ticks: 40
  buffer: 6
  frames: {0: 1, 3: 2, 5: 3, 9: 4, 12: 5, 15: 6, 19: 7}
  data: {landing: 15}
  reactions: *falls
  windows:
    - {property: VOID, phases: 0-4}
    - {property: MARKER, name: takeoff, phases: 4, data: {rise: 54, drift: 55}}
    - {<<: *heavy, phases: 3-4, group: kick, box: [8, -70, 46, 44], damage: 130, chip: 14, reaction: LAUNCHED,
       data: {push: 16, lift: 56, impact: heavy, sound: fire}}
    - {<<: *heavy, phases: 5-9, group: kick, box: [0, -100, 44, 54], damage: 100, chip: 10, reaction: LAUNCHED,
       data: {push: 16, lift: 50, impact: heavy}}
    - *no_throws

# An overhead that hops over low attacks.
BRASA_SPECIAL_COMET:
  wrap: terminate
  ticks: 42
  buffer: 6
  frames: {0: 1, 2: 2, 5: 3, 8: 4, 11: 5, 14: 6, 20: 7}
  windows:
    - {property: MARKER, name: hop, phases: 2-10, data: {speed: 175}}
    - {property: VOID, phases: 3-10, against: [low, throw]}
    - {<<: *heavy, phases: 11-13, box: [14, -84, 44, 60], damage: 115, chip: 14, tags: overhead, hit_stun: 26,
       block_stun: 18, data: {push: 18, impact: heavy, sound: fire}}

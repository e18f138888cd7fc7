# What both fighters share. The cart gives meaning to these free fields:
#   speed     movement along the facing, as a percentage of the fighter's walk
#   takeoff   a marker: `rise` in tenths of a pixel a tick, `drift` like speed
#   landing   how many ticks it takes to land from this action
#   ghost     passes through the other fighter
#   lying     does not turn to face the other fighter
#   push      on an attack, how many pixels it drives the defender back
#   impact    on an attack, its spark, sound and shake (view/feedback.lua)
#   sound     on any window, played as it opens

# --- Postures. The pad picks one as the actor's `idle` action, so any move can start from them.

STAND:
  wrap: loop
  ticks: 42
  frames: &six {0: 1, 4: 2, 8: 3, 12: 4, 16: 5, 20: 6}

WALK:
  wrap: loop
  ticks: 30
  frames: *six
  data: {speed: 100}

RETREAT:
  wrap: loop
  ticks: 36
  frames: *six
  data: {speed: -78}
  windows:
    - &high_guard {property: MITIGATE, phases: 0-23, except: [low, throw], reaction: BLOCK_HIGH}

GUARD_HIGH:
  wrap: clamp
  windows: [*high_guard]

CROUCH:
  wrap: loop
  ticks: 40
  frames: {0: 1, 6: 2, 12: 3, 18: 4}
  reactions: {HIT: HIT_LOW}
  windows:
    - &crouching {property: HURTBOX, phases: 0-23, box: [-15, -56, 33, 56]}

GUARD_LOW:
  wrap: clamp
  reactions: {HIT: HIT_LOW}
  windows:
    - *crouching
    - {property: MITIGATE, phases: 0-23, except: [overhead, throw], reaction: BLOCK_LOW}

# --- Jumps. They hold their last phase until the floor ends them.

JUMP: &jump
  wrap: clamp
  ticks: 40
  frames: {0: 1, 2: 2, 9: 3, 18: 4}
  reactions: {HIT: LAUNCHED}
  windows:
    - {property: MARKER, name: takeoff, phases: 2, data: {rise: 62, drift: 0, sound: jump}}
    - &tucked {property: HURTBOX, phases: 3-23, box: [-13, -76, 26, 50]}
    - &no_throws {property: VOID, phases: 0-23, against: throw}
  cancels:
    - {phases: 3-23, into: [BRASA_AIR_*, TALOS_AIR_*]}

BACK_JUMP:
  <<: *jump
  windows:
    - {property: MARKER, name: takeoff, phases: 2, data: {rise: 62, drift: -125, sound: jump}}
    - *tucked
    - *no_throws

LEAP:
  <<: *jump
  frames: {0: 1, 2: 2, 7: 3, 10: 4, 13: 5, 16: 6, 19: 7}
  windows:
    - {property: MARKER, name: takeoff, phases: 2, data: {rise: 62, drift: 145, sound: jump}}
    - *tucked
    - *no_throws

LAND:
  wrap: terminate
  ticks: 3

# --- Defence

ROLL:
  wrap: terminate
  ticks: 32
  frames: {0: 1, 1: 2, 4: 3, 6: 4, 9: 5, 11: 6, 14: 7, 16: 8, 21: 9}
  reactions: {HIT: HIT_LOW}
  windows:
    - {property: VOID, phases: 2-15, except: throw}
    - {property: MARKER, name: tumble, phases: 1-16, data: {speed: 270, ghost: true, sound: roll}}
    - *crouching

PARRY:
  wrap: terminate
  ticks: 30
  frames: {0: 1, 4: 2, 17: 3}
  windows:
    - property: COUNTER
      phases: 1-7
      except: [low, throw]
      damage: 30
      punish: STAGGER
      follow_up: DEFLECT
      stall: 14
      attacker_stall: 14
      data: {sound: swish}

DEFLECT:
  wrap: terminate
  ticks: 10
  frames: {0: 1, 12: 2}
  windows:
    - {property: VOID, phases: 0-23}
  cancels:
    - {phases: 8-23, into: any}

BLOCK_HIGH:
  wrap: terminate
  ticks: 14
  frames: &two {0: 1, 14: 2}
  windows:
    - {property: MITIGATE, phases: 0-23, reaction: BLOCK_HIGH}
    - *no_throws

BLOCK_LOW:
  wrap: terminate
  ticks: 14
  frames: *two
  windows:
    - {property: MITIGATE, phases: 0-23, reaction: BLOCK_LOW}
    - *no_throws
    - *crouching

# --- Being hit. A hit that lands during one of these continues a combo.

HIT:
  wrap: terminate
  ticks: 16
  frames: {0: 1, 10: 2, 18: 3}
  data: {reeling: true}
  windows: [*no_throws]

HIT_LOW:
  wrap: terminate
  ticks: 16
  frames: *two
  data: {reeling: true}
  reactions: {HIT: HIT_LOW}
  windows: [*no_throws, *crouching]

STAGGER:
  wrap: terminate
  ticks: 36
  frames: {0: 1, 7: 2, 13: 3, 19: 4}

HELD:
  wrap: terminate
  ticks: 40
  windows:
    - &only_the_thrower {property: VOID, phases: 0-23, except: toss}

HOISTED:
  wrap: terminate
  ticks: 40
  data: {lying: true, ghost: true}
  windows: [*only_the_thrower]

LAUNCHED:
  wrap: clamp
  frames: {0: 1, 9: 2, 18: 3}
  data: {lying: true}
  windows:
    - &untouchable {property: VOID, phases: 0-23}

# GET_UP runs inside the knockdown, whose VOID window therefore protects it too.
KNOCKDOWN:
  wrap: {nest: GET_UP}
  frames: &bounce {0: 1, 4: 2, 9: 3}
  data: {lying: true}
  windows: [*untouchable]

GET_UP:
  wrap: terminate
  ticks: 18
  frames: {0: 1, 8: 2, 17: 3}
  data: {lying: true}

# --- The end of a round

FALLEN:
  wrap: clamp
  frames: *bounce
  data: {lying: true, ghost: true}
  windows: [*untouchable]

LOSE:
  wrap: clamp
  frames: *two

WIN:
  wrap: {nest: GLORY}
  ticks: 14
  frames: *two

GLORY:
  wrap: loop
  frames: {0: 1, 6: 2, 12: 3, 18: 4}

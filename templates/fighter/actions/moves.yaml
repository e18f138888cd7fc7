# Every action is 24 phases, spread over its ticks. A box is [x, y, w, h] from between the fighter's feet.
# `prometeu actions .` prints their frame data.

STAND: {wrap: loop, ticks: 48}

GUARD:                     # while the player holds back
  wrap: loop
  windows:
    - {property: MITIGATE, phases: 0-23, reaction: BLOCK_STUN}

BLOCK_STUN:
  wrap: terminate
  ticks: 10
  windows:
    - {property: MITIGATE, phases: 0-23, reaction: BLOCK_STUN}

HIT_STUN: {wrap: terminate, ticks: 18}

KNOCKED_OUT:
  wrap: clamp
  windows:
    - {property: VOID, phases: 0-23}

JAB:
  wrap: terminate
  ticks: 16
  stall_on_hit: 4          # hit-stop
  defender_stall_on_hit: 4
  windows:
    - {property: IMPACT, phases: 6-10, box: [10, -44, 24, 8], damage: 6, reaction: HIT_STUN, data: {push: 1}}
  cancels:
    - {phases: 6-20, into: any, on: hit}

KICK:
  wrap: terminate
  ticks: 30
  stall_on_hit: 7
  defender_stall_on_hit: 7
  windows:
    - {property: IMPACT, phases: 9-12, box: [10, -26, 34, 10], damage: 14, reaction: HIT_STUN, data: {push: 4}}

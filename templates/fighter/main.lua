-- Two fighters. The engine decides who hits whom, from actions/moves.yaml; health and movement are decided here.

local view = require("view")

local WALK_SPEED = 1.5
local FULL_HEALTH = 100
local CLOSEST = 22

-- The first one whose button, and motion if it has one, were entered is performed.
local MOVES = {
  { action = "JAB", button = "a" },
  { action = "KICK", button = "b" },
}

local sounds = { IMPACT = audio.synth("punch"), MITIGATE = audio.synth("clang") }
local world = pcam.world()
local fighters = {}
for pad = 1, 2 do
  fighters[pad] = world:spawn({ name = "Player " .. pad, y = 150, hurtbox = { -9, -56, 18, 56 }, idle = "STAND" })
end
local winner

local function start_round()
  winner = nil
  for pad, fighter in ipairs(fighters) do
    fighter:stop()
    fighter.x, fighter.facing = pad == 1 and 110 or 210, pad == 1 and 1 or -1
    fighter.data = { health = FULL_HEALTH, slide = 0 }
  end
end

---@param fighter actor
---@param pad integer
local function control(fighter, pad)
  local facing, dx = fighter.facing --[[@as integer]], input.axis(pad)
  fighter.idle = dx == -facing and "GUARD" or "STAND"
  if fighter.free then fighter.x = fighter.x + dx * WALK_SPEED end
  for _, move in ipairs(MOVES) do
    if input.pressed(move.button, pad) and (not move.motion or input.motion(move.motion, facing, pad)) then
      return fighter:perform(move.action)
    end
  end
end

--- Lets pushed fighters slide, and keeps the two apart and on the stage.
local function move_bodies()
  for _, fighter in ipairs(fighters) do
    if not fighter.stalled then
      fighter.x = fighter.x + fighter.data.slide
      fighter.data.slide = fighter.data.slide * 0.8
    end
  end
  local left, right = fighters[1], fighters[2]
  local overlap = math.max(0, CLOSEST - (right.x - left.x))
  left.x = math.max(16, math.min(304 - CLOSEST, left.x - overlap / 2))
  right.x = math.max(16 + CLOSEST, math.min(304, right.x + overlap / 2))
end

---@param contact table
local function on_contact(contact)
  if contact.outcome == "VOID" then return end
  local victim = contact.victim
  victim.data.health = math.max(0, victim.data.health - contact.damage)
  victim.data.slide = -victim.facing * (contact.data.push or 2)
  audio.play(sounds[contact.outcome] or sounds.IMPACT)
  if victim.data.health == 0 then
    victim:force("KNOCKED_OUT")
    winner = winner and "Nobody" or (victim == fighters[1] and fighters[2] or fighters[1]).name
  end
end

function init()
  start_round()
end

function update()
  for pad, fighter in ipairs(fighters) do
    if not winner then
      control(fighter, pad)
    elseif input.pressed("start", pad) then
      start_round()
    end
  end
  move_bodies()
  for _, contact in ipairs(world:step("contact")) do on_contact(contact) end
end

function draw()
  view.stage()
  for pad, fighter in ipairs(fighters) do
    view.fighter(fighter, pad)
    view.health(fighter.data.health / FULL_HEALTH, pad)
  end
  if winner then view.banner(winner .. " wins", "Press start") end
end

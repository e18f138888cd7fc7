-- One fighter: turns a direction and a command into PCAM actions, and moves as the actions' data says.
-- Directions are numbered like a keypad, with 6 towards the opponent and 5 at rest.

local arena = require("fight.arena")

local GRAVITY = 0.32
local FRICTION = 0.16 -- the share of a push that is covered each tick
local POSTURES = { "GUARD_LOW", "CROUCH", "CROUCH", "RETREAT", "STAND", "WALK", "RETREAT", "STAND", "WALK" }
local JUMPS = { [7] = "BACK_JUMP", [8] = "JUMP", [9] = "LEAP" }

---@class Fighter
---@field actor actor
---@field character Character
---@field side integer 1 or 2
---@field foe Fighter
---@field health integer
---@field toward integer which way the opponent is: 1 or -1
---@field direction integer
---@field vx number in the air
---@field vy number
---@field airborne boolean
---@field push number pixels still to be driven along the floor
---@field age integer ticks since the action began, stalls included
---@field reeling boolean? whether it was still in hit stun when this tick began
---@field combo integer hits taken without recovering
---@field shot Shot? its projectile
local Fighter = {}
Fighter.__index = Fighter

---@param world world
---@param character Character
---@param side integer
---@return Fighter
function Fighter.new(world, character, side)
  local toward = side == 1 and 1 or -1
  local self = setmetatable({
    character = character, side = side, health = character.health, toward = toward, direction = 5,
    vx = 0, vy = 0, airborne = false, push = 0, age = 0, combo = 0,
  }, Fighter)
  self.actor = world:spawn({
    name = character.id .. side, team = side, data = self, idle = "STAND", hurtbox = character.hurtbox,
    x = arena.WIDTH // 2 - toward * 62, y = arena.FLOOR, facing = toward,
  })
  self.actor:force("STAND") -- so that there is a pose to draw before the first step
  return self
end

---@return number
function Fighter:distance()
  return math.abs(self.foe.actor.x - self.actor.x)
end

---Whether something is coming that makes holding back a guard rather than a walk.
---@return boolean
function Fighter:threatened()
  local foe = self.foe
  if foe.shot and math.abs(foe.shot.actor.x - self.actor.x) < 60 then return true end
  return not foe.actor.free and self:distance() < 100 and foe.actor:ticks_until("IMPACT") ~= nil
end

---@param direction integer
---@param command Command?
function Fighter:obey(direction, command)
  local actor = self.actor
  self.direction = direction
  actor.idle = direction == 4 and self:threatened() and "GUARD_HIGH" or POSTURES[direction]

  if command == "shot" and self.shot then command = "light" end
  if command then
    local stance = self.airborne and "air" or direction <= 3 and "crouch" or "stand"
    local action = self.character.moves[stance][command]
    if action then actor:perform(action) end
  elseif direction >= 7 and actor.free then
    actor:perform(JUMPS[direction], 0)
  end
end

---@param action string
function Fighter:began(action)
  local actor = self.actor
  self.age = 0
  if self.airborne or actor:value("lying") then return end
  local backwards = action == "ROLL" and self.direction % 3 == 1
  actor.facing = backwards and -self.toward or self.toward
end

---@param vx number
---@param vy number
function Fighter:leave_floor(vx, vy)
  self.vx, self.vy, self.airborne, self.push = vx, vy, true, 0
end

---@return "land"|"fall" how
function Fighter:land()
  local actor = self.actor
  local fell, ticks = actor.action == "LAUNCHED", actor:value("landing")
  actor.y, self.airborne = arena.FLOOR, false
  actor:stop() -- drops a buffered air attack
  if fell then
    self.push = self.vx * 6
    actor:force(self.health > 0 and "KNOCKDOWN" or "FALLEN")
    return "fall"
  end
  actor:force("LAND", ticks)
  return "land"
end

---@return "land"|"fall"|nil touchdown
function Fighter:move()
  local actor = self.actor
  self.age = self.age + 1
  if actor.stalled then return end

  if self.airborne then
    self.vy = self.vy + GRAVITY
    actor.x, actor.y = actor.x + self.vx, actor.y + self.vy
    return actor.y >= arena.FLOOR and self:land() or nil
  end

  if actor.free then actor.facing = self.toward end
  local slide = self.push * FRICTION
  self.push = self.push - slide
  actor.x = actor.x + slide + (actor:value("speed") or 0) / 100 * self.character.walk * actor.facing
end

---During a throw, puts the victim where the action's `hold` markers say.
function Fighter:carry()
  local actor, victim = self.actor, self.foe.actor
  if self.foe.airborne or not actor:has("hold") then return end
  victim.x = victim.x + (actor.x + actor:value("hold_x") * actor.facing - victim.x) / 2
  victim.y = victim.y + (actor.y + actor:value("hold_y") - victim.y) / 2
end

return Fighter

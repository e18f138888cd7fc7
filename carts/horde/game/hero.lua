-- A hero, and how it obeys a pad or the demo's bot.

local body = require("game.body")

---@class Orders
---@field x number
---@field y number
---@field attack boolean?
---@field roll boolean?
---@field blaze boolean?

---@class Hero: Body
---@field pad integer
---@field control fun(hero: Hero, battle: Battle): Orders
---@field fire number from 0 to 1; a blaze takes all of it
---@field target Enemy? for the bot
---@field post {x: number, y: number}? for the bot
---@field safe_until integer the tick until which it cannot be hit

local HURTBOX = {-4, -4, 8, 8}
local SAFE_TICKS = 80
local COMBO = {SLASH = "SECOND_SLASH", SECOND_SLASH = "FINISHER"}
local TURNS_FROM = 16 -- the phase from which an attack or a roll can be steered again
local BLAZE_GAP = 10 -- ticks between two heroes' blazes, so that their hits fall on different frames
local SHUFFLE = 0.4 -- the speed while attacking

local hero = {}

---@param self Hero
---@return Orders
function hero.read_pad(self)
  local pad = self.pad
  local x, y = input.axis(pad)
  return {x = x, y = y, attack = input.down("a", pad), roll = input.pressed("b", pad), blaze = input.pressed("x", pad)}
end

---@param battle Battle
---@param pad integer
---@param control fun(hero: Hero, battle: Battle): Orders
---@param x number
---@param y number
---@return Hero
function hero.spawn(battle, pad, control, x, y)
  local new = body.new(battle.world, x, y, {name = "hero " .. pad, team = "heroes", idle = "STAND"}) --[[@as Hero]]
  new.pad, new.control, new.fire = pad, control, 0.5
  hero.restore(new, battle, battle.powers.max_health)
  table.insert(battle.heroes, new)
  return new
end

---@param self Hero
---@param battle Battle
function hero.protect(self, battle)
  self.actor.hurtbox, self.safe_until = nil, battle.tick + SAFE_TICKS
end

---Heals, and raises a fallen hero.
---@param self Hero
---@param battle Battle
---@param amount integer
function hero.restore(self, battle, amount)
  if self.health <= 0 or not self.safe_until then
    self.actor:stop()
    hero.protect(self, battle)
  end
  self.health = math.min(math.max(self.health, 0) + amount, battle.powers.max_health)
end

---@param self Hero
---@param battle Battle
function hero.update(self, battle)
  local actor, powers = self.actor, battle.powers
  if battle.tick == self.safe_until then
    actor.hurtbox = HURTBOX
  end
  if self.health <= 0 then
    return
  end
  local orders = self.control(self, battle)
  local x, y = body.unit(orders.x, orders.y)
  local moving, roll = x ~= 0 or y ~= 0, powers.ram and "RAM" or "ROLL"
  if moving and (actor.free or actor.phase >= TURNS_FROM or orders.roll and actor:can(roll)) then
    self.aim_x, self.aim_y = x, y
    body.face(self, x, y)
  end
  self.walk_x, self.walk_y = x * powers.speed, y * powers.speed
  if COMBO[actor.action] then
    self.push_x, self.push_y = x * SHUFFLE, y * SHUFFLE
  end
  actor.idle = moving and "WALK" or "STAND"

  if orders.blaze and self.fire >= 1 and battle.tick > battle.blazed_at + BLAZE_GAP and actor:can("BLAZE") then
    self.fire, battle.blazed_at = 0, battle.tick
    actor:perform("BLAZE")
  elseif orders.roll then
    actor:perform(roll, 8)
  elseif orders.attack and actor.request ~= roll then
    actor:perform(COMBO[actor.action] or "SLASH", 10)
  end
end

return hero

-- What follows from the events of a PCAM step. The engine says who hit whom; health and knock-back are ours.

local body = require("game.body")
local hero = require("game.hero")
local loot = require("game.loot")
local shots = require("game.shots")

local combat = {}

---@param battle Battle
---@param victim Hero
local function hurt_hero(battle, victim)
  battle.chain = 0
  hero.protect(victim, battle)
  battle.show(victim.health > 0 and "hurt" or "fall", victim.x, victim.y)
  battle.shake = 4
  if victim.health <= 0 then
    victim.actor:force("FALLEN")
  end
end

---@param battle Battle
---@param victim Enemy
local function slay(battle, victim)
  battle.chain, battle.slain = battle.chain + 1, battle.slain + 1
  battle.score = battle.score + victim.kind.score * combat.multiplier(battle)
  battle.show(victim.kind.boss and "triumph" or "slain", victim.x, victim.y)
  loot.drop(battle, victim)
end

---@param battle Battle
---@return integer what scores are multiplied by, for enemies slain since a hero was last hurt
function combat.multiplier(battle)
  return math.min(1 + battle.chain // 10, 9)
end

---@param battle Battle
---@param event table
function combat.contact(battle, event)
  local attacker, victim = event.attacker.data, event.defender.data
  if event.outcome == "VOID" or victim.health <= 0 or battle.tick < (victim.safe_until or 0) then
    return
  end
  local x, y = body.unit(victim.x - attacker.x, victim.y - attacker.y)
  local push = event.data.push / (victim.kind and victim.kind.weight or 1)
  victim.push_x, victim.push_y, victim.hit_at = x * push, y * push, battle.tick
  victim.health = victim.health - event.damage - (victim.kind and battle.powers.damage or 0)
  if attacker.action == "BOLT" then
    attacker.ends_at = battle.tick
  end
  if not victim.kind then
    hurt_hero(battle, victim)
  elseif victim.health <= 0 then
    slay(battle, victim)
  else
    battle.show(event.outcome == "MITIGATE" and "clang" or "hit", victim.x, victim.y)
  end
end

---@param battle Battle
---@param event table
function combat.entered(battle, event)
  local self, data = event.actor.data, event.data or {}
  if event.name == "lunge" then
    self.lunge = data.speed
  elseif event.name == "thunder" and battle.powers.thunder then
    shots.fire(battle, self, "THUNDER", table.unpack(body.AHEAD[self.facing]))
  elseif event.name == "bolts" then
    for i = 1, data.count do
      local angle = math.atan(self.aim_y, self.aim_x) + i / data.count * 2 * math.pi
      shots.fire(battle, self, "BOLT", math.cos(angle), math.sin(angle))
    end
  end
  if data.sound then
    battle.show(data.sound, self.x, self.y, data.effect, self.facing)
  end
  battle.shake = math.max(battle.shake, data.shake or 0)
end

---@param _ Battle
---@param event table
function combat.left(_, event)
  if event.name == "lunge" then
    event.actor.data.lunge = 0
  end
end

return combat

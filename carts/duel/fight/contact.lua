-- What follows from a contact that PCAM has judged: damage, pushing and launching.

local arena = require("fight.arena")

local COMBO_SCALE = { 100, 90, 75, 60, 50 } -- percent of damage, by the hit's place in a combo
local LIFT = 38 -- of a launch that names none, in tenths of a pixel a tick
local BREAK_PUSH = 20

---@param victim Fighter
---@param way integer
---@param data table the attack's free fields
local function drive_back(victim, way, data)
  local actor, push = victim.actor, data.push or 0
  if victim.health == 0 then actor:force("LAUNCHED") end
  if actor.action == "LAUNCHED" then
    actor.facing = -way
    victim:leave_floor(way * math.max(push / 12, 1.2), -(data.lift or LIFT) / 10)
  else
    victim.push = way * push
  end
end

---@param victim Fighter
---@param damage integer
local function hurt(victim, damage)
  victim.health = math.max(victim.health - damage, 0)
end

---@param event table
---@param attacker Fighter?
---@param defender Fighter
---@return string cue
local function countered(event, attacker, defender)
  if not attacker then return "parry" end
  if event.tags.throw then
    attacker.push, defender.push = -attacker.toward * BREAK_PUSH, -defender.toward * BREAK_PUSH
    return "break"
  end
  hurt(attacker, event.damage)
  drive_back(attacker, -attacker.toward, {})
  return "parry"
end

---@param event table
---@param attacker Fighter?
---@param defender Fighter
---@return string? cue
local function struck(event, attacker, defender)
  local data, way = event.data, attacker and attacker.toward or event.attacker.facing
  if event.tags.toss then way = event.attacker.facing end
  if attacker and data.skip and attacker.actor.action == event.attacker_action then attacker.actor:skip(data.skip) end

  local damage, clean = event.damage, event.outcome == "IMPACT"
  if clean and damage > 0 then
    defender.combo = defender.reeling and defender.combo + 1 or 1
    damage = damage * COMBO_SCALE[math.min(defender.combo, #COMBO_SCALE)] // 100
  end
  hurt(defender, damage)
  if not (clean or event.blocked or defender.health == 0) then return "armour" end

  drive_back(defender, way, data)
  if attacker and not attacker.airborne and arena.cornered(defender.actor.x, way) then
    attacker.push = -way * (data.push or 0)
  end
  return event.blocked and "block" or data.impact
end

---Applies a contact to a fighter.
---@param event table a "contact" event
---@param attacker Fighter? nil for a projectile
---@param defender Fighter
---@return string? cue what there is to see and hear
return function(event, attacker, defender)
  if event.outcome == "VOID" then return event.defender_action == "ROLL" and "dodge" or nil end
  if event.outcome == "COUNTER" then return countered(event, attacker, defender) end
  return struck(event, attacker, defender)
end

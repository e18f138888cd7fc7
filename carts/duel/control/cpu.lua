-- The computer. It gives the same directions and commands as a pad, and sees only what a person could: the
-- opponent's action and phase, and those only once the action has gone on for its reaction time.

local pick = require("control.tactics")

---@class Level
---@field name string
---@field reaction integer ticks
---@field skill number the chance that it acts on what it sees
---@field pause integer the most ticks that it dithers between plans

---@class Cpu: Controller
---@field level Level
---@field plan Plan
---@field wait integer ticks until the plan's command
---@field left integer ticks until the next plan
---@field volley integer the opponent's projectiles since its last other attack
---@field seen_shot Shot? the last one that it answered
local Cpu = {}
Cpu.__index = Cpu

---@type Level[]
Cpu.LEVELS = {
  { name = "EASY", reaction = 26, skill = 0.25, pause = 36 },
  { name = "NORMAL", reaction = 17, skill = 0.6, pause = 12 },
  { name = "HARD", reaction = 12, skill = 0.9, pause = 2 },
}

-- How many ticks before the blow each answer has to start.
local LEAD = { parry = 5, roll = 7, rising = 13 }
local NEAR_SHOT = 16 -- ticks away
local WIND_UP = 12 -- ticks of warning before a projectile appears
local POINT_BLANK = 100 -- pixels, within which a projectile lands as it appears
local VOLLEY = 3 -- projectiles in a row, after which it expects more
local AT_EASE = { direction = 5 }

-- Which attacks must be guarded low, read from the actions themselves.
local is_low = {}
Cpu.is_low = is_low
for _, name in ipairs(pcam.actions()) do
  for _, window in ipairs(pcam.action(name).windows) do
    is_low[name] = is_low[name] or window.tags and window.tags.low
  end
end

---@param level integer 1 to 3
---@return Cpu
function Cpu.new(level)
  return setmetatable({ level = Cpu.LEVELS[level], plan = AT_EASE, wait = -1, left = 0, volley = 0 }, Cpu)
end

---Takes up a plan for a situation, if it is sharp enough this time.
---@param situation string
---@param ticks integer? until the blow that the plan answers
function Cpu:answer(situation, ticks)
  if math.random() >= self.level.skill then return end
  local plan = pick(situation)
  self.plan, self.wait = plan, math.max((ticks or 0) - (LEAD[plan.command] or 0), 0)
  self.left = (ticks or 0) + plan.ticks
end

---Looks at an action that the opponent began one reaction time ago.
---@param me Fighter
function Cpu:notice(me)
  local foe, distance = me.foe.actor, me:distance()
  local release = foe:ticks_until("shoot")
  if release then
    self.volley = self.volley + 1
    if distance < POINT_BLANK then self:answer("brace", release) end
    return
  end
  if foe:ticks_until("IMPACT") then self.volley = 0 end
  if me.foe.airborne and foe.action ~= "LAUNCHED" and distance < 110 then
    return self:answer("jump", 34 - self.level.reaction)
  end
  local ticks = foe:ticks_until("IMPACT")
  if ticks and distance < me.foe.character.reach + 40 then
    self:answer(is_low[foe.action] and "low" or "high", ticks)
  end
end

---Answers a projectile once it is near.
---@param shot Shot
---@param actor actor
function Cpu:track(shot, actor)
  local ticks = math.floor((math.abs(shot.actor.x - actor.x) - 32) * 10 / shot.actor:value("velocity"))
  if ticks > NEAR_SHOT or shot.age + WIND_UP < self.level.reaction then return end
  self.seen_shot = shot
  if not actor.free then return self:answer("brace", ticks) end
  if ticks >= NEAR_SHOT - 2 and math.random(3) > 1 then return self:answer("vault") end
  self:answer(is_low[shot.actor.action] and "low" or "high", ticks)
end

---@param me Fighter
function Cpu:watch(me)
  local foe, actor, reaction = me.foe, me.actor, self.level.reaction
  if foe.age == reaction and not foe.actor.free then self:notice(me) end

  if foe.shot and foe.shot ~= self.seen_shot then self:track(foe.shot, actor) end

  -- Hit-stop is what gives a person time to see a hit and cancel it.
  if actor.stall_left == 2 and actor.connected == "hit" and not me.airborne then
    self:answer(actor:can(me.character.moves.stand.heavy) and "confirm_light" or "confirm_heavy")
  end
end

---@param me Fighter
function Cpu:choose(me)
  local foe, distance = me.foe, me:distance()
  local gap = distance - foe.character.girth
  local open = foe.actor.action == "STAGGER" or foe.actor.stage == "RECOVERY" and foe.age >= self.level.reaction
  if foe.actor:value("lying") then
    self.plan = pick("waiting")
  elseif (foe.shot or foe.actor:ticks_until("shoot") and foe.age >= self.level.reaction) and gap > 60 then
    self.plan = pick("under_fire")
  elseif open and gap < me.character.reach and math.random() < self.level.skill then
    self.plan = pick(gap < 42 and "punish_close" or "punish")
  elseif self.volley >= VOLLEY and math.random() < self.level.skill then
    self.plan = pick(gap < 42 and "besieged_close" or gap < 130 and "besieged" or "under_fire")
  elseif self.plan ~= AT_EASE and math.random(0, 40) < self.level.pause then
    self.plan, self.left = AT_EASE, math.random(self.level.pause)
    return
  else
    self.plan = pick(gap < 42 and "touching" or gap < me.character.reach and "near" or gap < 130 and "middle" or "far")
  end
  self.wait, self.left = 0, self.plan.ticks
end

---@param me Fighter
---@return integer direction
---@return Command?
function Cpu:decide(me)
  self:watch(me)
  if me.airborne then
    local strike = me.vy > 0 and me:distance() < 72 and me.actor.action == "LEAP"
    return 5, strike and (math.random(3) == 1 and "light" or "heavy") or nil
  end
  if self.left <= 0 and me.actor.free then self:choose(me) end

  local due = self.wait == 0
  self.wait, self.left = self.wait - 1, self.left - 1
  return self.plan.direction, due and self.plan.command or nil
end

return Cpu

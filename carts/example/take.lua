-- One run of the reference example: the actors, their cues, and a caption for each thing that the engine reports.

local FLOOR = 112
local BODY = { -14, -80, 28, 80 }
local ATTACK_STARTS = 6
local LUNGE = 10

---@class Lesson
---@field title string
---@field intro string
---@field dodge integer the phase that the defender is timed to be at when the attacker is at 11
---@field third boolean? whether someone strikes the attacker from behind
---@field dwells_on_stall boolean?

---@class Take
---@field lesson Lesson
---@field world world
---@field cast actor[] the attacker first
---@field windows table<string, table[]> those of each actor's action
---@field stalls integer? steps of hit-stop so far
---@field tick integer steps so far
---@field caption string
---@field contacts table[] those of the last step
local Take = { CLASH = ATTACK_STARTS + 11, LENGTH = 36 }
Take.__index = Take

local CAPTIONS = {
  VOID = "VOID wins: %s at phase %d whiffs, as %s is at %s.",
  COUNTER = "COUNTER: %s at phase %d is punished by %s at %s.",
  MITIGATE = "MITIGATE: %s at phase %d is absorbed by %s at %s.",
  IMPACT = "IMPACT: %s at phase %d lands on %s at %s.",
}

---@param lesson Lesson
---@param dodge integer see Lesson.dodge
---@return Take
function Take.new(lesson, dodge)
  local world = pcam.world()
  local cast, windows = {}, {}
  ---@param name string
  ---@param x integer
  ---@param facing integer
  ---@param action string
  ---@param cue integer the tick on which it performs
  local function enter(name, x, facing, action, cue)
    local data = { action = action, cue = cue, damage = 0 }
    windows[name] = pcam.action(action).windows
    cast[#cast + 1] = world:spawn { name = name, x = x, y = FLOOR, facing = facing, hurtbox = BODY, data = data }
  end
  enter("attacker", 138, 1, "HEAVY_ARMOR_ATK", ATTACK_STARTS)
  enter("defender", 216, -1, "DODGE_ROLL", ATTACK_STARTS + 11 - dodge)
  if lesson.third then enter("third", 80, 1, "HEAVY_ARMOR_ATK", ATTACK_STARTS + 1) end
  return setmetatable({
    world = world, cast = cast, windows = windows, lesson = lesson, tick = 0, caption = lesson.intro, contacts = {},
  }, Take)
end

---Moves on by one tick.
---@return boolean news whether there is a new caption
function Take:step()
  local attacker = self.cast[1]
  local was_stalled = attacker.stalled
  self.tick = self.tick + 1
  for _, actor in ipairs(self.cast) do
    if self.tick == actor.data.cue then actor:perform(actor.data.action) end
  end
  -- Movement reads the phase. This lunge brings the defender into reach at phase 11.
  if attacker.phase == 10 and not was_stalled then attacker.x = attacker.x + LUNGE end

  local lines = {}
  self.contacts = self.world:step("contact")
  for index, e in ipairs(self.contacts) do
    e.victim.data.damage = e.victim.data.damage + e.damage
    lines[index] = CAPTIONS[e.outcome]:format(e.attacker.name, e.attacker_phase, e.defender.name,
      e.defender_phase or "rest")
  end

  if self.lesson.dwells_on_stall and #lines == 0 then
    if was_stalled then
      self.stalls = (self.stalls or 0) + 1
      lines[1] = ("Hit-stop, step %d: attacker stays at phase %d."):format(self.stalls, attacker.phase)
    elseif self.stalls and attacker.phase then
      lines[1] = ("After %d steps held, attacker goes on to phase %d."):format(self.stalls, attacker.phase)
      self.stalls = nil
    end
  end
  if #lines > 0 then self.caption = table.concat(lines, "\n") end
  return #lines > 0
end

return Take

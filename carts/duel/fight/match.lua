-- Rounds, the clock and the score. A match goes through the states intro, fight, finish and pose, round after round.

local Bout = require("fight.bout")

local ROUNDS_TO_WIN = 2
local ROUND_TICKS = 60 * 60
local CALL_TICKS = 60 -- "ROUND 1", before "FIGHT!"
local INTRO_TICKS = 85
local SLOW_TICKS = 70 -- of half speed after a knock-out
local FINISH_TICKS = 100
local POSE_TICKS = 110

---@class Match
---@field characters Character[]
---@field controllers Controller[]
---@field bout Bout
---@field round integer
---@field wins integer[]
---@field clock integer ticks left in the round
---@field state "intro"|"fight"|"finish"|"pose"|"over"
---@field timer integer ticks spent in this state
---@field banner string? what the announcer shows
---@field call string? what the announcer sounds on this tick
---@field stepped boolean whether the bout moved on this tick
---@field winner integer? of the round, and then of the match; nil for a draw
local Match = {}
Match.__index = Match

---@param characters Character[]
---@param controllers Controller[]
---@return Match
function Match.new(characters, controllers)
  local self = setmetatable({ characters = characters, controllers = controllers, round = 0, wins = { 0, 0 } }, Match)
  self:next_round()
  return self
end

---@param state string
---@param banner string?
---@param call string?
function Match:enter(state, banner, call)
  self.state, self.timer, self.banner, self.call = state, 0, banner, call
end

function Match:next_round()
  self.round, self.clock = self.round + 1, ROUND_TICKS
  self.bout = Bout.new(self.characters[1], self.characters[2])
  self:enter("intro")
end

---@param first number
---@param second number
---@return integer? side
local function greater(first, second)
  return first > second and 1 or second > first and 2 or nil
end

local states = {}

---@param self Match
function states.intro(self)
  if self.timer == 10 then
    local final = self.wins[1] == ROUNDS_TO_WIN - 1 and self.wins[2] == ROUNDS_TO_WIN - 1
    self.banner, self.call = final and "FINAL ROUND" or "ROUND " .. self.round, "round"
  elseif self.timer == CALL_TICKS then
    self.banner, self.call = "FIGHT!", "fight"
  elseif self.timer == INTRO_TICKS then
    self:enter("fight")
  end
end

---@param self Match
function states.fight(self)
  local one, two = self.bout.fighters[1], self.bout.fighters[2]
  self.clock = self.clock - 1
  if one.health == 0 or two.health == 0 then
    self:enter("finish", one.health == two.health and "DOUBLE K.O." or "K.O.", "knockout")
  elseif self.clock == 0 then
    self:enter("finish", "TIME", "fight")
  end
end

---@param fighter Fighter
---@return boolean
local function at_rest(fighter)
  return fighter.actor.free or fighter.actor.action == "FALLEN"
end

---@param self Match
function states.finish(self)
  local one, two = self.bout.fighters[1], self.bout.fighters[2]
  self.bout:cease_fire()
  if self.timer < FINISH_TICKS or not (at_rest(one) and at_rest(two)) then return end

  self.winner = greater(one.health * two.character.health, two.health * one.character.health)
  for side, fighter in ipairs(self.bout.fighters) do
    if self.winner ~= 3 - side then self.wins[side] = self.wins[side] + 1 end -- a draw counts for both
    if fighter.health > 0 then fighter.actor:force(self.winner == side and "WIN" or "LOSE") end
  end
  local victor = self.bout.fighters[self.winner]
  local perfect = victor and victor.health == victor.character.health
  self:enter("pose", perfect and "PERFECT!" or victor and victor.character.name .. " WINS" or "DRAW", "won")
end

---@param self Match
function states.pose(self)
  if self.timer < POSE_TICKS then return end
  if math.max(self.wins[1], self.wins[2]) < ROUNDS_TO_WIN then return self:next_round() end
  self.winner = greater(self.wins[1], self.wins[2])
  self:enter("over", self.banner)
end

function states.over() end

function Match:step()
  self.timer, self.call = self.timer + 1, nil
  local slow = self.state == "finish" and self.clock > 0 and self.timer < SLOW_TICKS
  self.stepped = not slow or self.timer % 2 == 0
  if self.stepped then self.bout:step(self.state == "fight" and self.controllers or nil) end
  states[self.state](self)
end

return Match

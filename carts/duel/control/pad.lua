-- A person with a pad.

---@class Pad: Controller
---@field number integer
local Pad = {}
Pad.__index = Pad

---@param number integer
---@return Pad
function Pad.new(number)
  return setmetatable({ number = number }, Pad)
end

-- The special that the r button gives for each direction, for those who would rather not roll the pad.
local SHORTCUTS = { "rising", "rising", "rising", "rush", "shot", "rush", "rising", "rising", "rising" }

---@param toward integer
---@param pad integer
---@return Command?
local function motion(toward, pad)
  -- 623 comes first because it often ends in 236.
  return input.motion("623", toward, pad) and "rising"
    or input.motion("236", toward, pad) and "shot"
    or input.motion("214", toward, pad) and "rush"
    or nil
end

---@param fighter Fighter
---@return integer direction
---@return Command?
function Pad:decide(fighter)
  local pad = self.number
  local direction = input.direction(fighter.toward, pad)
  if not input.any(pad) then return direction end

  local attack = input.pressed("b", pad) and "heavy" or input.pressed("a", pad) and "light"
  if attack then return direction, not fighter.airborne and motion(fighter.toward, pad) or attack end
  return direction,
    input.pressed("x", pad) and "roll"
      or input.pressed("y", pad) and "parry"
      or input.pressed("l", pad) and "throw"
      or input.pressed("r", pad) and SHORTCUTS[direction]
      or nil
end

return Pad

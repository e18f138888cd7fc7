-- The training partner. It holds a posture, fights as the CPU, or plays back what was recorded.

local Cpu = require("control.cpu")

local LONGEST_TAKE = 10 * 60

---@class Dummy: Controller
---@field mode integer in Dummy.MODES
---@field directions integer[] the take
---@field commands (Command|false)[]
---@field cursor integer
---@field cpu Cpu
---@field teacher Controller? whoever is being recorded
local Dummy = {}
Dummy.__index = Dummy

Dummy.MODES = { "STAND", "CROUCH", "JUMP", "GUARD", "CPU", "PLAY BACK" }
local HELD = { STAND = 5, CROUCH = 2, JUMP = 8 }

---@return Dummy
function Dummy.new()
  return setmetatable({ mode = 1, directions = {}, commands = {}, cursor = 0, cpu = Cpu.new(2) }, Dummy)
end

---Follows `teacher`, and keeps what it does.
---@param teacher Controller
function Dummy:record(teacher)
  self.teacher, self.directions, self.commands = teacher, {}, {}
end

function Dummy:play_back()
  self.teacher, self.mode, self.cursor = nil, #Dummy.MODES, 0
end

---@param me Fighter
---@return integer direction
local function guard(me)
  local foe = me.foe
  local threat = foe.shot or me:threatened() and foe
  if not threat then return 5 end
  return Cpu.is_low[threat.actor.action] and 1 or 4
end

---@param me Fighter
---@return integer direction
---@return Command?
function Dummy:decide(me)
  local mode, length = Dummy.MODES[self.mode], #self.directions
  if self.teacher then
    local direction, command = self.teacher:decide(me)
    self.directions[length + 1], self.commands[length + 1] = direction, command or false
    if length + 1 == LONGEST_TAKE then self:play_back() end
    return direction, command
  elseif mode == "PLAY BACK" and length > 0 then
    self.cursor = self.cursor % length + 1
    return self.directions[self.cursor], self.commands[self.cursor] or nil
  elseif mode == "CPU" then
    return self.cpu:decide(me)
  end
  return mode == "GUARD" and guard(me) or HELD[mode] or 5
end

return Dummy

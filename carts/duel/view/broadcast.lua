-- Runs a match and shows it: a scene for each round, and the announcer.

local Scene = require("view.scene")
local sound = require("view.sound")
local ui = require("view.ui")

---@class Broadcast
---@field match Match
---@field scene Scene
---@field banner_age integer
local Broadcast = {}
Broadcast.__index = Broadcast

---@param match Match
---@param hour Hour
---@return Broadcast
function Broadcast.new(match, hour)
  sound.music(hour)
  return setmetatable({ match = match, scene = Scene.new(match.bout, hour), banner_age = 0 }, Broadcast)
end

function Broadcast:update()
  local match = self.match
  match:step()
  if match.bout ~= self.scene.bout then self.scene = Scene.new(match.bout, self.scene.hour) end
  if match.stepped then self.scene:update() end
  self.banner_age = match.call and 0 or self.banner_age + 1
  if match.call then sound.play(match.call) end
end

---@param quiet boolean? leaves the announcer out
function Broadcast:draw(quiet)
  local match = self.match
  self.scene:draw(match)
  if match.banner and not quiet then
    local drop = math.max(5 - self.banner_age, 0)
    ui.banner(match.banner, 160, 46 - drop * drop)
  end
end

return Broadcast

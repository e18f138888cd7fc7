-- Health bars, faces, the clock, rounds won, and the words that pop up under them.

local art = require("view.art")
local ui = require("view.ui")

local BAR = 116
local FULL, LOW, DAMAGE = 1, 2, 3 -- frames of the bar
local WORD_TICKS = 50

local frame = gfx.sheet("art/hud.png")
local bars = gfx.sheet("art/bars.png", BAR, 8)
local marks = gfx.sheet("art/round_marks.png", 9, 10)

---@class Gauge one side's half of the display
---@field fighter Fighter
---@field costume integer
---@field trail number health as it was before the latest blows
---@field word string?
---@field word_left integer
local Gauge = {}
Gauge.__index = Gauge

---@param fighter Fighter
---@param costume integer
---@return Gauge
function Gauge.new(fighter, costume)
  return setmetatable({ fighter = fighter, costume = costume, trail = fighter.health, word_left = 0 }, Gauge)
end

---@param word string
function Gauge:say(word)
  self.word, self.word_left = word, WORD_TICKS
end

function Gauge:update()
  local fighter = self.fighter
  self.word_left = self.word_left - 1
  if self.trail ~= fighter.health and not fighter.reeling and not fighter.actor.stalled then
    self.trail = math.max(self.trail - 6, fighter.health)
  end
end

---Draws the part of a bar that is nearest the clock.
---@param kind integer
---@param share number
---@param right boolean
local function bar(kind, share, right)
  local width = math.ceil(share * BAR)
  gfx.region(bars, kind, BAR - width, 0, width, 8, right and 175 or 145 - width, 7, right)
end

---@param wins integer?
function Gauge:draw(wins)
  local fighter = self.fighter
  local character, right = fighter.character, fighter.side == 2
  local share, way, align = fighter.health / character.health, right and 1 or -1, right and "right" or "left"
  if self.trail > fighter.health then bar(DAMAGE, self.trail / character.health, right) end
  bar(share < 0.25 and sys.frame() % 16 < 8 and LOW or FULL, share, right)

  art.face(character, self.costume, self.trail > fighter.health or share == 0, 149 + way * 145, 5, right)
  ui.label(character.name, 160 + way * 129, 17, ui.WHITE, align)
  for round = 1, wins and 2 or 0 do
    gfx.sprite(marks, round <= wins and 2 or 1, 156 + way * (13 + round * 9), 18)
  end
  if self.word_left > 0 then
    local slide = math.max(self.word_left - WORD_TICKS + 5, 0) * 12
    ui.heading(self.word, 160 + way * (154 + slide), 34, ui.YELLOW, align)
  end
end

local hud = { Gauge = Gauge }

---@param gauges Gauge[]
---@param match Match? nil in training, which has no clock or rounds
function hud.draw(gauges, match)
  gfx.sprite(frame, 1, 0, 0)
  gauges[1]:draw(match and match.wins[1])
  gauges[2]:draw(match and match.wins[2])
  local seconds = match and (match.clock + 59) // 60
  ui.heading(seconds or "VS", 160, 6, seconds and seconds <= 10 and 0xFF6048 or ui.WHITE)
end

return hud

-- The end of a game, with the table of best ones.

local scores = require("game.scores")
local sound = require("view.sound")
local stack = require("screens.stack")
local ui = require("view.ui")

local DEAF_TICKS = 60

local result, slain, best, rank

local results = {}

---@param score Score
---@param enemies_slain integer
function results.open(score, enemies_slain)
  result, slain = score, enemies_slain
  best, rank = scores.add(score)
  sound.music("title")
end

---@param age integer
function results.update(age)
  if age > DEAF_TICKS and (ui.any_pad(input.pressed, "a") or ui.any_pad(input.pressed, "start")) then
    stack.replace("title")
  end
end

---@param age integer
function results.draw(age)
  gfx.fade(ui.INK, math.min(age / 30, 0.7))
  ui.heading(result.won and "VICTORY!" or "THE FIRE IS OUT", 24, result.won and ui.GOLD or 0xF85848)
  ui.text(result.score .. " points, " .. slain .. " slain", 160, 43, nil, "center")
  ui.panel(82, 60, 156, 76)
  ui.text(rank == 1 and "A new record!" or "Best games", 160, 64, ui.ACCENT, "center")
  ui.scores(best, 77, rank)
  if age > DEAF_TICKS and age % 60 < 40 then
    ui.text("Press START", 160, 143, nil, "center")
  end
end

return results

-- The pause menu.

local schedule = require("game.schedule")
local sound = require("view.sound")
local stack = require("screens.stack")
local ui = require("view.ui")

local ITEMS = {"Fight on", "Give up"}

local chosen

local pause = {}

function pause.open()
  chosen = 1
  sound.play("move")
end

function pause.update()
  if ui.any_pad(input.pressed, "up") or ui.any_pad(input.pressed, "down") then
    chosen = 3 - chosen
    sound.play("move")
  end
  local confirmed = ui.any_pad(input.pressed, "a")
  if confirmed and chosen == 2 then
    stack.replace("title")
  elseif confirmed or ui.any_pad(input.pressed, "start") then
    stack.pop()
  end
end

function pause.draw()
  gfx.fade(ui.INK, 0.5)
  ui.panel(92, 48, 136, 84)
  ui.heading("PAUSED", 55)
  for i, item in ipairs(ITEMS) do
    ui.text(i == chosen and "▶ " .. item .. " ◀" or item, 160, 64 + i * 13, i == chosen and ui.GOLD or ui.DIM, "center")
  end
  local work = schedule.spread and "spread over frames" or "bunched"
  ui.text("Work is " .. work .. "\nHold SELECT to switch", 160, 110, ui.DIM, "center", "small")
end

return pause

-- Horde: an arena brawler for one to four. The rules are in game/ and actions/, pictures and sound are in view/,
-- and screens/ puts them together. game/schedule.lua shows how a hundred enemies fit in the budget.

local schedule = require("game.schedule")
local stack = require("screens.stack")

stack.known = {
  title = require("screens.title"),
  play = require("screens.play"),
  pause = require("screens.pause"),
  gifts = require("screens.gifts"),
  results = require("screens.results"),
}

function init()
  audio.volume(0.65, 0.8)
  stack.replace("title")
end

function update()
  schedule.read_switch()
  stack.update()
end

function draw()
  stack.draw()
end

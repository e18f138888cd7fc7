-- Duel: a fighting game. The rules are in fight/ and actions/, who presses the buttons is in control/,
-- pictures and sound are in view/, and screens/ puts them together.

local screens = require("screens.screens")

screens.register({
  title = require("screens.title"),
  demo = require("screens.demo"),
  select = require("screens.select"),
  versus = require("screens.versus"),
  training = require("screens.training"),
  results = require("screens.results"),
})

function init()
  screens.open("title")
end

function update()
  screens.update()
end

function draw()
  screens.draw()
end

-- After a match: the winner has a word, and the players choose what comes next.
-- The arcade is a match against the rival at dusk, and then one against your own shadow at night.

local Menu = require("screens.menu")
local art = require("view.art")
local screens = require("screens.screens")
local sound = require("view.sound")
local ui = require("view.ui")

local DEAF_TICKS = 30 -- so that a last flurry of buttons chooses nothing

local results = {}
local setup, match, menu, headline, words

---@param text string
---@param next_setup Setup
---@return Choice
local function fight(text, next_setup)
  return { text = text, choose = function() screens.open("versus", next_setup) end }
end

---@param finished Setup
---@param played Match
function results.open(finished, played)
  setup, match = finished, played
  local victor, hero = setup.characters[match.winner], setup.characters[1]
  headline = victor and victor.name .. " WINS" or "DRAW GAME"
  words = victor and victor.quote or "The fire waits for a worthier hour."
  local choices = {
    fight("REMATCH", setup),
    { text = "FIGHTERS", choose = function() screens.open("select", setup.mode) end },
    { text = "TITLE", choose = function() screens.open("title", true) end },
  }
  if setup.mode == "arcade" and match.winner == 1 then
    if setup.hour == "dusk" then
      local last = { mode = "arcade", characters = { hero, hero }, levels = setup.levels, hour = "night" }
      choices[1] = fight("FACE YOUR SHADOW", last)
    else
      headline, words = "CHAMPION!", "The shadow is gone. The stolen fire is yours to carry down the mountain."
      table.remove(choices, 1)
    end
  end
  menu = Menu.new(choices)
  sound.music("victory")
end

function results.update()
  if screens.age() > DEAF_TICKS then menu:update() end
end

function results.draw()
  local side = match.winner or 1
  gfx.sprite(ui.backdrop, 1, 0, 0)
  art.portrait(setup.characters[side], art.costume(setup.characters, side), 16, 46, false)
  ui.banner(headline, 160, 8)
  ui.panel(12, 156, 120, 20)
  ui.heading(match.wins[1] .. " TO " .. match.wins[2], 72, 159, ui.WHITE)

  ui.panel(144, 56, 164, 50)
  gfx.font("regular")
  gfx.text(words:sub(1, screens.age()), 152, 63, ui.WHITE, 1, "left", 150)
  ui.panel(144, 112, 164, 48)
  menu:draw(226, 118)
end

return results

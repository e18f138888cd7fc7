-- The controls and the move list. The keys named are the console's defaults.

local ui = require("view.ui")

local help = {}

help.KEYS_LINE = "Z/V light   X/B heavy   A/F roll   S/G parry   Q/R throw   W/T special   back: guard"

local ACTIONS = "move\nlight\nheavy\nroll\nparry\nthrow\nspecial"
local KEYS = { "←↑↓→\nZ\nX\nA\nS\nQ\nW", "JIKL\nV\nB\nF\nG\nR\nT" }

---Both players' keys, in a panel 92 by 80.
---@param x number
---@param y number
function help.keys(x, y)
  ui.panel(x, y, 92, 80)
  for side, column in ipairs({ x + 16, x + 77 }) do
    ui.small("P" .. side .. "\n" .. KEYS[side], column, y + 3, ui.SIDES[side])
  end
  ui.small(ACTIONS, x + 47, y + 11, ui.WHITE)
  ui.small("hold back to guard", x + 46, y + 68, ui.GOLD)
end

local MOVES = "Light\nHeavy\nLow, sweep\nGuard\nRoll\nParry\nThrow"
local BUTTONS = "a\nb\n↓ a,  ↓ b\n←  or  ↙\nx\ny\nl"
local MOTIONS = "↓↘→ a   or   r\n→↓↘ a   or ↓ r\n↓↙← a   or → r"
local NOTES = "cancels on a hit\narmoured\nguard it low\nhigh or low\ndodges blows\nnot lows\nbeats guard"

---A character's moves, by pad button, in a panel 168 by 106.
---@param character Character
---@param x number
---@param y number
function help.moves(character, x, y)
  local specials = character.specials
  ui.panel(x, y, 168, 106)
  ui.label(character.name, x + 84, y + 4, ui.GOLD)
  ui.small(MOVES, x + 7, y + 16, ui.WHITE, "left")
  ui.small(BUTTONS, x + 54, y + 16, ui.SIDES[2], "left")
  ui.small(NOTES, x + 162, y + 16, ui.DIM, "right")
  ui.small(specials.shot .. "\n" .. specials.rising .. "\n" .. specials.rush, x + 7, y + 76, ui.GOLD, "left")
  ui.small(MOTIONS, x + 54, y + 76, ui.SIDES[2], "left")
end

return help

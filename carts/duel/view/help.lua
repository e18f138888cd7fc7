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

local MOVES = "Light\nHeavy\nSweep\nGuard\nRoll\nParry\nThrow"
local NOTES = "cancels on a hit\narmoured\nbreaks armour\nhigh or low\ndodges blows\nnot against lows\nbeats guard"

---Writes each button with its key, for one pad.
---@param keys table<string, string>
---@return {moves: string, specials: string}
local function buttons(keys)
  ---@param button string
  ---@return string
  local function with_key(button) return ("%s (%s)"):format(button, keys[button]) end
  return {
    moves = ("a\nb\n↓ b\n←  /  ↙\nx\ny\nl"):gsub("%l", with_key),
    specials = ("↓↘→ a   /   r\n→↓↘ a   /   ↓ r\n↓↙← a   /   → r"):gsub("%l", with_key),
  }
end

local BUTTONS = {
  buttons({ a = "Z", b = "X", x = "A", y = "S", l = "Q", r = "W" }),
  buttons({ a = "V", b = "B", x = "F", y = "G", l = "R", r = "T" }),
}

---A character's moves, in a panel 168 by 106.
---@param character Character
---@param pad integer
---@param x number
---@param y number
function help.moves(character, pad, x, y)
  local specials = character.specials
  ui.panel(x, y, 168, 106)
  ui.label(character.name, x + 84, y + 4, ui.GOLD)
  ui.small(MOVES, x + 7, y + 16, ui.WHITE, "left")
  ui.small(BUTTONS[pad].moves, x + 46, y + 16, ui.SIDES[pad], "left")
  ui.small(NOTES, x + 162, y + 16, ui.DIM, "right")
  ui.small(specials.shot .. "\n" .. specials.rising .. "\n" .. specials.rush, x + 7, y + 76, ui.GOLD, "left")
  ui.small(BUTTONS[pad].specials, x + 46, y + 76, ui.SIDES[pad], "left")
end

return help

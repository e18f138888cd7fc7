-- Choosing fighters, and who plays them. Pad 1 chooses for the left and then for the right; pad 2 for the right.

local Cpu = require("control.cpu")
local Menu = require("screens.menu")
local art = require("view.art")
local help = require("view.help")
local roster = require("roster")
local screens = require("screens.screens")
local sound = require("view.sound")
local ui = require("view.ui")

---@class Setup
---@field mode "versus"|"arcade"|"training"
---@field characters Character[]
---@field levels integer[] the CPU's on each side; 0 for a person
---@field hour Hour

local FOOTERS = {
  versus = "←→ fighter     ↑↓ player or CPU     Z/V: ready     X: back     ENTER: fight now",
  arcade = "←→ fighter     ↑↓ difficulty     X: back     ENTER or Z: fight",
  training = "←→ fighter     Z: ready     X: back     ENTER: train now",
}

local selection = {}
local mode, levels, ready
local picks = { 1, 2 }
local chosen_at = { 0, 0 } -- the frame, for sliding the portrait in

---@param wanted string the mode
function selection.open(wanted)
  mode, ready = wanted, { false, false }
  levels = { 0, mode == "arcade" and 2 or 0 }
  chosen_at = { sys.frame(), sys.frame() }
  sound.music("title")
end

---@return Character[]
local function characters()
  return { roster[picks[1]], roster[picks[2]] }
end

---@param side integer
---@param way integer
local function change_player(side, way)
  if mode == "versus" then
    levels[side] = (levels[side] + way) % (#Cpu.LEVELS + 1)
  elseif mode == "arcade" then
    levels[2] = Menu.cycle(levels[2], way, #Cpu.LEVELS)
  end
end

---@param side integer
---@param pad integer
local function choose(side, pad)
  local sideways = input.pressed("right", pad) and 1 or input.pressed("left", pad) and -1
  local vertical = input.pressed("down", pad) and 1 or input.pressed("up", pad) and -1
  if sideways then picks[side], chosen_at[side] = Menu.cycle(picks[side], sideways, #roster), sys.frame() end
  if vertical then change_player(side, vertical) end
  if sideways or vertical then sound.play("move") end
  if input.pressed("a", pad) then
    ready[side] = true
    sound.play("accept")
  end
end

function selection.update()
  if Menu.pressed("b") then
    sound.play("back")
    if not (ready[1] or ready[2]) then return screens.open("title", true) end
    ready = { false, false }
  end
  choose(ready[1] and 2 or 1, 1)
  if mode == "arcade" then
    picks[2], ready[2] = Menu.cycle(picks[1], 1, #roster), ready[1]
  elseif not ready[2] then
    choose(2, 2)
  end

  if ready[1] and ready[2] or Menu.pressed("start") then
    local hour = mode == "versus" and picks[1] == picks[2] and "night" or "dusk"
    local setup = { mode = mode, characters = characters(), levels = levels, hour = hour }
    screens.open(mode == "training" and "training" or "versus", setup)
  end
end

---@param side integer
---@return string
local function player(side)
  if mode == "training" then return side == 1 and "PLAYER 1" or "DUMMY" end
  local name = levels[side] == 0 and "PLAYER " .. side or "CPU " .. Cpu.LEVELS[levels[side]].name
  return (mode == "versus" or side == 2) and "↑ " .. name .. " ↓" or name
end

---@param side integer
local function draw_side(side)
  local character, way = roster[picks[side]], side * 2 - 3
  local middle, away = 160 + way * 104, math.max(8 - sys.frame() + chosen_at[side], 0) ^ 2
  art.portrait(character, art.costume(characters(), side), middle - 56 + way * away, 12, side == 2)
  ui.panel(middle - 56, 124, 112, 46)
  ui.heading(character.name, middle, 128, ready[side] and ui.YELLOW or ui.WHITE)
  ui.small(character.epithet, middle, 143, ui.DIM)
  ui.label(ready[side] and "READY" or player(side), middle, 154, ui.SIDES[side])
  if not ready[side] and (side == 1 or mode ~= "arcade") then
    local bob = sys.frame() // 15 % 2
    ui.label("◀", middle - 44 - bob, 130, ui.SIDES[side])
    ui.label("▶", middle + 44 + bob, 130, ui.SIDES[side])
  end
end

function selection.draw()
  gfx.sprite(ui.backdrop, 1, 0, 0)
  draw_side(1)
  draw_side(2)
  ui.heading(mode:upper(), 160, 6, ui.WHITE)
  ui.banner("VS", 160, 40)
  help.keys(114, 90)
  ui.footer(FOOTERS[mode])
end

return selection

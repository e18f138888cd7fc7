-- The logo and the main menu. Left alone, it gives way to the demo.

local Menu = require("screens.menu")
local screens = require("screens.screens")
local sound = require("view.sound")
local stage = require("view.stage")
local art = require("view.art")
local roster = require("roster")
local ui = require("view.ui")

local UNTOUCHED_TICKS = 3 * 60
local TOUCHED_TICKS = 15 * 60 -- someone is there, and may be reading

local logo = gfx.sheet("art/logo.png", 184, 84)

local menu = Menu.new({
  { text = "VERSUS", choose = function() screens.open("select", "versus") end },
  { text = "ARCADE", choose = function() screens.open("select", "arcade") end },
  { text = "TRAINING", choose = function() screens.open("select", "training") end },
})

local title = {}
local patience

---@param by_hand boolean? a person asked for this screen
function title.open(by_hand)
  patience = by_hand and TOUCHED_TICKS or UNTOUCHED_TICKS
  sound.music("title")
end

function title.update()
  patience = (input.any(1) or input.any(2)) and TOUCHED_TICKS or patience - 1
  if patience == 0 then return screens.open("demo") end
  menu:update()
end

function title.draw()
  stage.draw("dusk", 96 + math.sin(sys.frame() / 200) * 30)
  local away = math.max(24 - screens.age(), 0) ^ 2 / 5
  art.portrait(roster[1], 1, -away, 60, false)
  art.portrait(roster[2], 1, 208 + away, 60, true)
  gfx.sprite(logo, sys.frame() // 4 % gfx.frames(logo) + 1, 68, -4)
  ui.panel(116, 116, 88, 46)
  menu:draw(160, 121)
  ui.footer("↑↓ choose     ENTER or Z: start")
end

return title

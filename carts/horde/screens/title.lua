-- The title, over a demo in which two bots face a hundred enemies.

local arena = require("game.arena")
local battle = require("game.battle")
local bot = require("game.bot")
local effects = require("view.effects")
local hero = require("game.hero")
local scene = require("view.scene")
local schedule = require("game.schedule")
local scores = require("game.scores")
local sound = require("view.sound")
local stack = require("screens.stack")
local ui = require("view.ui")
local waves = require("game.waves")

local LOGO = gfx.sheet("art/logo.png")
local DEMO_WAVE = 7
local PAGE_TICKS = 480

local demo, best

local title = {}

function title.open()
  effects.clear()
  sound.music("title")
  best, demo = scores.read(), battle.new(effects.show)
  for pad = 1, 2 do
    battle.join(demo, pad, bot)
    demo.heroes[pad].post = {x = arena.start.x + 50 * pad - 75, y = arena.start.y}
  end
end

function title.update()
  local pad = ui.any_pad(input.pressed, "start") or ui.any_pad(input.pressed, "a")
  if pad then
    sound.play("choose")
    return stack.replace("play", pad)
  end
  if #demo.waiting == 0 then
    return waves.begin(demo, DEMO_WAVE)
  end
  for _, one in ipairs(demo.heroes) do
    hero.restore(one, demo, 9)
  end
  waves.admit(demo, 2)
  battle.update(demo)
  effects.update()
end

---@param age integer
function title.draw(age)
  scene.draw(demo)
  gfx.sprite(LOGO, 1, 58, 6 - math.max(0, 20 - age) ^ 2 / 6)
  if #best > 0 and age // PAGE_TICKS % 2 == 1 then
    ui.panel(82, 62, 156, 76)
    ui.text("Best games", 160, 66, ui.ACCENT, "center")
    ui.scores(best, 79)
  end
  ui.panel(-2, 144, 324, 38)
  ui.text("Press START", 160, 147, age % 60 < 40 and 0xFFFFFF or ui.ACCENT, "center")
  ui.text("A slash    B roll    X blaze    Up to four can join at any time", 160, 160, ui.DIM, "center", "small")
  local work, color = "spread over frames", ui.DIM
  if not schedule.spread then
    work, color = "bunched: see the spikes", 0xF88028
  end
  local lesson = #demo.enemies .. " enemies, their work " .. work .. ". Hold SELECT to switch"
  ui.text(lesson, 160, 169, color, "center", "small")
end

return title

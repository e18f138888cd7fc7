-- The game itself.

local battle = require("game.battle")
local effects = require("view.effects")
local hero = require("game.hero")
local hud = require("view.hud")
local powers = require("game.powers")
local scene = require("view.scene")
local sound = require("view.sound")
local stack = require("screens.stack")
local ui = require("view.ui")
local waves = require("game.waves")

local LINGER = 90 -- ticks from a wave's end to the next screen
local REST_HEALS = 4

local game, quiet_ticks

local play = {}

---@type Show
local function show(what, x, y, effect, facing)
  effects.show(what, x, y, effect, facing)
  sound.play(what, (x - game.focus.x) / 240)
end

local function next_wave()
  waves.begin(game, game.wave + 1)
  quiet_ticks = 0
  sound.music(waves[game.wave].foes.minotaur and "boss" or "battle")
end

---@param gift Gift
local function accept(gift)
  powers.grant(game.powers, gift)
  local survivor = assert(battle.standing_hero(game))
  for _, one in ipairs(game.heroes) do
    if one.health <= 0 then
      one.x, one.y = survivor.x, survivor.y
    end
    hero.restore(one, game, REST_HEALS + (gift.power == "max_health" and gift.adds or 0))
  end
  next_wave()
end

---@param pad integer of the first player
function play.open(pad)
  effects.clear()
  game = battle.new(show)
  battle.join(game, pad, hero.read_pad)
  next_wave()
end

function play.update()
  local lost, players = not battle.standing_hero(game), #game.heroes
  for pad = 1, lost and 0 or 4 do
    if input.pressed("a", pad) or input.pressed("start", pad) then
      battle.join(game, pad, hero.read_pad)
    end
  end
  if #game.heroes == players and ui.any_pad(input.pressed, "start") then
    return stack.push("pause")
  end
  battle.update(game)
  effects.update()
  if lost or battle.is_wave_cleared(game) then
    quiet_ticks = quiet_ticks + 1
  end
  if quiet_ticks < LINGER then
    return
  elseif lost or game.wave == #waves then
    stack.push("results", {score = game.score, wave = game.wave, players = #game.heroes, won = not lost}, game.slain)
  else
    stack.push("gifts", powers.offer(game.powers), accept)
  end
end

---@param age integer
function play.draw(age)
  scene.draw(game)
  hud.draw(game)
  gfx.fade(ui.INK, 1 - age / 16)
end

return play

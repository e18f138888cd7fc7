-- Hearts, fire, the score and the wave.

local combat = require("game.combat")
local schedule = require("game.schedule")
local ui = require("view.ui")
local waves = require("game.waves")

local BANNER_TICKS = 130

local hud = {}

---@param battle Battle
---@param hero Hero
local function draw_hero(battle, hero)
  local x, hearts = 5 + (hero.pad - 1) * 79, battle.powers.max_health // 2
  local step = math.min(8, 64 / hearts)
  for heart = hearts, 1, -1 do
    local halves = math.max(0, math.min(hero.health - 2 * (heart - 1), 2))
    gfx.sprite(ui.ICONS, 3 - halves, x + 5 + (heart - 1) * step, 161)
  end
  ui.text(hero.pad, x, 164, ui.PLAYER_COLORS[hero.pad])
  local ready = hero.fire >= 1
  ui.bar(x + 6, 171, 41, hero.fire, ready and battle.tick % 20 < 10 and 0xFFF090 or 0xF08828)
  if ready then
    ui.text("X", x + 49, 169, ui.GOLD, "left", "small")
  end
end

---@param battle Battle
function hud.draw(battle)
  for _, hero in ipairs(battle.heroes) do
    draw_hero(battle, hero)
  end
  ui.text(battle.score, 5, 2)
  local multiplier = combat.multiplier(battle)
  if multiplier > 1 then
    ui.text("×" .. multiplier, 9 + gfx.measure(battle.score), 2, ui.GOLD)
  end
  ui.text("Wave " .. battle.wave .. " of " .. #waves, 315, 2, nil, "right")
  ui.text(#battle.enemies + #battle.waiting .. " left", 315, 13, ui.DIM, "right", "small")
  if battle.boss and battle.boss.health > 0 then
    ui.text("MINOTAUR", 160, 2, ui.GOLD, "center", "small")
    ui.bar(100, 11, 120, battle.boss.health / battle.boss.max_health, 0xE03840)
  end
  if not schedule.spread then
    ui.text("Work is bunched", 5, 13, 0xF88028, "left", "small")
  end

  local age = battle.tick - battle.wave_began
  if age < BANNER_TICKS then
    local rise = math.max(0, 12 - math.min(age, BANNER_TICKS - age)) ^ 2 / 2
    ui.heading("WAVE " .. battle.wave, 34 - rise, ui.ACCENT)
    ui.text(waves[battle.wave].name, 160, 51 - rise, nil, "center")
  end
end

return hud

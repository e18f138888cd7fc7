-- The arena and all that is in it. Whatever stands on the ground is drawn on the layer of its y.

local arena = require("game.arena")
local effects = require("view.effects")
local kinds = require("game.kinds")
local ui = require("view.ui")
local warn = require("view.warnings")

local GLOW = gfx.sheet("art/glow.png", 96, 96)
local SHADOW = 0x201C34
local POSES = 17
local ROWS = {down = 0, right = POSES, left = POSES, up = 2 * POSES}
local FLASH_TICKS = 4
local AIR, INTERFACE = 1000, 2000

---@class Figure
---@field sheet Sheet
---@field left integer from the feet to the frame's corner
---@field top integer

---@param name string
---@param side integer
---@return Figure
local function figure(name, side)
  return {sheet = gfx.sheet("art/" .. name .. ".png", side, side), left = side // 2, top = side * 2 // 3}
end

local figures = {}
for pad = 1, 4 do
  figures[pad] = figure("hero" .. pad, 72)
end
for name, kind in pairs(kinds) do
  figures[kind] = figure(name, kind.radius < 10 and 72 or 144)
end

---@param battle Battle
---@return integer x of the view's top left
---@return integer y
local function corner(battle)
  local x = math.max(0, math.min(battle.focus.x - 160, arena.width - 320))
  local y = math.max(0, math.min(battle.focus.y - 96, arena.height - 180))
  local shake = battle.shake * (battle.tick % 4 < 2 and 0.6 or -0.6)
  return math.floor(x + 0.5), math.floor(y + shake + 0.5)
end

---@param body Body
---@param look Figure
---@param radius integer
---@param tick integer
local function draw_body(body, look, radius, tick)
  local x, y, facing = body.x, body.y, body.facing
  gfx.layer(0)
  gfx.ellipse(x, y, radius, radius // 3, SHADOW)
  gfx.layer(y)
  local flashes = tick - body.hit_at < FLASH_TICKS
  if flashes then
    gfx.flash(0xFFFFFF, radius < 10 and 1 or 0.5)
  end
  gfx.sprite(look.sheet, ROWS[facing] + body.actor:frame(), x - look.left, y - look.top, facing == "left")
  if flashes then
    gfx.flash()
  end
end

---@param battle Battle
local function draw_props(battle)
  gfx.blend("add")
  for i, prop in ipairs(arena.props) do
    if prop.class == "brazier" then
      gfx.sprite(GLOW, (battle.tick // 9 + i) % 2 + 1, prop.x - 32, prop.y + 2)
    end
  end
  gfx.blend()
  for _, prop in ipairs(arena.props) do
    gfx.layer(prop.y + prop.h - 4)
    gfx.draw_tile(arena.map, prop.tile, prop.x, prop.y)
  end
end

---@param battle Battle
---@param left integer
---@param top integer
local function draw_bodies(battle, left, top)
  local tick = battle.tick
  for _, enemy in ipairs(battle.enemies) do
    if enemy.x > left - 40 and enemy.x < left + 360 and enemy.y > top - 20 and enemy.y < top + 240 then
      draw_body(enemy, figures[enemy.kind], enemy.kind.radius, tick)
      if not enemy.actor.free then
        gfx.layer(1)
        warn(enemy)
      end
    end
  end
  for _, hero in ipairs(battle.heroes) do
    gfx.layer(2)
    gfx.ellipse_outline(hero.x, hero.y, 8, 4, ui.PLAYER_COLORS[hero.pad])
    if hero.health <= 0 or tick >= hero.safe_until or tick % 8 < 6 then
      draw_body(hero, figures[hero.pad], 6, tick)
    end
  end
end

local scene = {}

---Draws the battle, and leaves the state ready for an interface over it.
---@param battle Battle
function scene.draw(battle)
  local left, top = corner(battle)
  local tick = battle.tick
  gfx.camera(left, top)
  gfx.map(arena.map, "ground", 0, 0)
  draw_props(battle)
  gfx.layer(2)
  for i, item in ipairs(battle.loot) do
    if item.ends_at - tick > 90 or tick % 8 < 4 then
      gfx.sprite(ui.ICONS, item.is_heart and 1 or 4, item.x - 6, item.y - 10 - (tick // 16 + i) % 2)
    end
  end
  draw_bodies(battle, left, top)
  gfx.layer(AIR)
  for _, shot in ipairs(battle.shots) do
    if shot.action == "BOLT" then
      effects.stamp("bolt", tick // 3 % 5, shot.x, shot.y)
    else
      effects.stamp(shot.facing, tick // 2 % 2, shot.x - shot.dx * 5, shot.y - shot.dy * 5)
    end
  end
  effects.draw()
  gfx.camera()
  gfx.layer(INTERFACE)
end

return scene

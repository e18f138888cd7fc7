-- The generated carts' main.lua. Their list of kinds is longer.
-- luacheck: globals creatures

local kinds = {
  (require("kinds.kind_1")),
}

local world, field = pcam.world(), gfx.tilemap("field.tmx")
local side = 16 * gfx.map_size(field)
local camera = 0
-- A global, so that the State tab lists it first.
creatures = {}

function init()
  for _, kind in ipairs(kinds) do
    kind.load()
    for _ = 1, 8 do creatures[#creatures + 1] = kind.spawn(world, side) end
  end
end

function update()
  camera = (camera + input.axis()) % side
  for index, creature in ipairs(creatures) do creature.kind.think(creature, index, side) end
  for _, contact in ipairs(world:step("contact")) do
    local victim = contact.victim.data
    victim.kind.suffer(victim, contact.damage)
  end
  if sys.every(60) then print("second", sys.frame() // 60, "with", #creatures, "creatures") end
end

function draw()
  gfx.camera(camera, 0)
  gfx.map(field, "ground", 0, 0, true, true)
  for _, creature in ipairs(creatures) do creature.kind.draw(creature) end
end

-- Shows and plays all that it loads.
local words = require("lib.words")
local map = gfx.tilemap("maps/level.tmx")
local world = pcam.world()
local hero = world:spawn{name = "hero"}

function update()
  if input.pressed("a") then
    hero:perform("CHUTE_AÉREO")
    audio.music(audio.sound("canção.tune"))
    print(require("lib.late"), gfx.objects(map, "things")[1].name, gfx.tile_property(map, 1, "note"))
  end
  world:step()
end

function draw()
  gfx.map(map, "ground", 0, 0)
  gfx.map(map, "things", 0, 0)
  gfx.text(words, 40, hero.phase or 0)
  print(hero.action, hero:has("IMPACT"), sys.cycles())
end

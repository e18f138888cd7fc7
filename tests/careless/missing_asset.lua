-- expect: fault
local hero = gfx.sheet("hero.png", 16, 16)
function draw() gfx.sprite(hero, 1, 0, 0) end

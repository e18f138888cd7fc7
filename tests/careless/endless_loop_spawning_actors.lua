-- expect: fault
local world, alive = pcam.world(), 0
function update()
  while alive < 5 do world:spawn({ x = 0, y = 0 }) end
end

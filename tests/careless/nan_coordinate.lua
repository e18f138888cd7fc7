-- expect: fault
local dx, dy = 0, 0
function draw()
  gfx.pixel(dx / math.sqrt(dx * dx + dy * dy), 0, 0xFFFFFF)
end

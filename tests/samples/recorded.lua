-- Uses every kind of line in a recording: the seed, the card, pads and the pointer.
local x = 0

function init()
  save.write(1, (save.read(1) or 0) + 1)
  print("visit", save.read(1))
end

function update()
  x = x + input.axis(2) + input.wheel() + math.random(3)
end

function draw()
  local pointer_x, pointer_y = input.pointer()
  gfx.line(x, 0.5, pointer_x, pointer_y, input.pointer_down() and 0xFFFFFF or 0xFF0000)
end

-- expect: fault
function draw()
  gfx.clear(0x000000)
  draw()
end

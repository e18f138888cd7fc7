-- expect: fault
-- The habit of writing one's own main loop.
while true do
  gfx.clear(0x000000)
  gfx.text("hello", 8, 8, 0xFFFFFF)
end

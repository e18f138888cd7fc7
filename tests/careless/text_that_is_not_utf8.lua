-- expect: runs
-- string.sub cuts an accented letter in half.
function draw()
  local typed = ("ação"):sub(1, 2)
  gfx.text(typed, 0, 0, 0xFFFFFF)
  print(typed)
end

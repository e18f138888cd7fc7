-- 500 moving 16x16 sprites with transparent corners.
local seed = 1

---@param n integer
---@return integer number from 0 to n - 1, as in pyxel_scenes.py
local function rnd(n)
  seed = (seed * 1103515245 + 12345) % 2147483648
  return seed // 65536 % n
end

local sheet = gfx.sheet("ball.png", 16, 16)
local balls = {}
for i = 1, 500 do
  balls[i] = {x = rnd(304), y = rnd(164), dx = rnd(2) * 2 - 1, dy = rnd(2) * 2 - 1}
end

function draw()
  gfx.clear(0x102030)
  for i = 1, #balls do
    local b = balls[i]
    if b.x + b.dx < 0 or b.x + b.dx > 304 then b.dx = -b.dx end
    if b.y + b.dy < 0 or b.y + b.dy > 164 then b.dy = -b.dy end
    b.x, b.y = b.x + b.dx, b.y + b.dy
    gfx.sprite(sheet, 1, b.x, b.y)
  end
end

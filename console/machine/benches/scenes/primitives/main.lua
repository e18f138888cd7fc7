-- 1,000 rectangles, lines and discs.
local seed = 1

---@param n integer
---@return integer number from 0 to n - 1, as in pyxel_scenes.py
local function rnd(n)
  seed = (seed * 1103515245 + 12345) % 2147483648
  return seed // 65536 % n
end

local shapes = {}
for i = 0, 999 do
  shapes[i + 1] = {i % 3, 32 + rnd(256), 32 + rnd(116), 4 + rnd(28), 4 + rnd(28), (2 + rnd(14)) * 0x0F0B07}
end

function draw()
  gfx.clear(0x102030)
  for i = 1, #shapes do
    local s = shapes[i]
    local kind, x, y, a, b, color = s[1], s[2], s[3], s[4], s[5], s[6]
    if kind == 0 then
      gfx.rect(x, y, a, b, color)
    elseif kind == 1 then
      gfx.line(x, y, x + a, y - b, color)
    else
      gfx.disc(x, y, a // 2, color)
    end
  end
end

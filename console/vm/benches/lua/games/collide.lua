-- AABB collisions through a spatial hash rebuilt every frame
local seed = 4
local function rnd(n) seed = (seed * 16807) % 2147483647; return seed % n end
local floor = math.floor
local bs = {}
for i = 1, 800 do
  bs[i] = {x = rnd(600) + 0.5, y = rnd(600) + 0.5, w = 4 + rnd(12), h = 4 + rnd(12),
    vx = (rnd(17) - 8) / 4, vy = (rnd(17) - 8) / 4}
end
local function overlap(a, b) return a.x < b.x + b.w and b.x < a.x + a.w and a.y < b.y + b.h and b.y < a.y + a.h end
local hits = 0
for _ = 1, 750 do
  local cells = {}
  for _, b in ipairs(bs) do
    b.x = b.x + b.vx; b.y = b.y + b.vy
    if b.x < 0 or b.x > 600 then b.vx = -b.vx end
    if b.y < 0 or b.y > 600 then b.vy = -b.vy end
    for cy = floor(b.y / 32), floor((b.y + b.h) / 32) do
      for cx = floor(b.x / 32), floor((b.x + b.w) / 32) do
        local k = (cy + 2) * 1021 + cx + 2
        local c = cells[k]
        if not c then c = {}; cells[k] = c end
        c[#c + 1] = b
      end
    end
  end
  for _, c in pairs(cells) do
    for i = 1, #c - 1 do
      local a = c[i]
      for j = i + 1, #c do if overlap(a, c[j]) then hits = hits + 1 end end
    end
  end
end
print(hits)

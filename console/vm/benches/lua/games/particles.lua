-- short-lived tables, swap-remove
local seed = 2
local function rnd(n) seed = (seed * 16807) % 2147483647; return seed % n end
local function vec(x, y) return {x = x, y = y} end
local ps, n, sum = {}, 0, 0
for _ = 1, 1100 do
  for _ = 1, 60 do
    n = n + 1
    ps[n] = {pos = vec(160.5, 120.5), vel = vec((rnd(65) - 32) / 16, (rnd(65) - 48) / 16),
      life = 10 + rnd(40), col = rnd(16)}
  end
  local i = 1
  while i <= n do
    local p = ps[i]
    p.life = p.life - 1
    if p.life <= 0 then
      sum = (sum + math.floor(p.pos.x + p.pos.y) + p.col) % 1000003
      ps[i] = ps[n]; ps[n] = nil; n = n - 1
    else
      p.vel.y = p.vel.y + 0.125
      p.pos = vec(p.pos.x + p.vel.x, p.pos.y + p.vel.y)
      i = i + 1
    end
  end
end
print(sum + n)

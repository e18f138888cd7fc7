-- A* with a binary heap on a 64x64 grid
local seed = 3
local function rnd(n) seed = (seed * 16807) % 2147483647; return seed % n end
local floor, abs = math.floor, math.abs
local W, H = 64, 64
local grid = {}
for i = 1, W * H do grid[i] = rnd(100) < 20 and 0 or 1 + rnd(3) end
local DX, DY = {1, -1, 0, 0}, {0, 0, 1, -1}
local function astar(sx, sy, tx, ty)
  local hk, hv, n, g, closed = {}, {}, 0, {}, {}
  local function push(k, v)
    n = n + 1
    local i = n
    while i > 1 do
      local p = floor(i / 2)
      if hk[p] <= k then break end
      hk[i] = hk[p]; hv[i] = hv[p]; i = p
    end
    hk[i] = k; hv[i] = v
  end
  local function pop()
    local top, k, v = hv[1], hk[n], hv[n]
    n = n - 1
    local i = 1
    while i * 2 <= n do
      local c = i * 2
      if c < n and hk[c + 1] < hk[c] then c = c + 1 end
      if hk[c] >= k then break end
      hk[i] = hk[c]; hv[i] = hv[c]; i = c
    end
    hk[i] = k; hv[i] = v
    return top
  end
  local s = sy * W + sx + 1
  g[s] = 0; push(0, s)
  while n > 0 do
    local c = pop()
    if not closed[c] then
      closed[c] = true
      local x, y = (c - 1) % W, floor((c - 1) / W)
      if x == tx and y == ty then return g[c] end
      for d = 1, 4 do
        local nx, ny = x + DX[d], y + DY[d]
        if nx >= 0 and nx < W and ny >= 0 and ny < H then
          local id = ny * W + nx + 1
          local w = grid[id]
          if w > 0 and not closed[id] then
            local ng, old = g[c] + w, g[id]
            if not old or ng < old then g[id] = ng; push(ng + abs(nx - tx) + abs(ny - ty), id) end
          end
        end
      end
    end
  end
  return -1
end
local sum = 0
for _ = 1, 400 do
  local a = rnd(W); local b = rnd(H); local c = rnd(W); local d = rnd(H)
  sum = sum + astar(a, b, c, d)
end
print(sum)

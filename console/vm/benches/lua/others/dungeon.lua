-- a roguelike's map: caves, a flood fill with a queue, and lines of sight
local SIZE, seed = 60, 11
local function roll(sides) seed = seed * 48271 % 2147483647; return seed % sides + 1 end
local STEPS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
local function carve()
  local map, x, y = {}, 30, 30
  for row = 1, SIZE do
    map[row] = {}
    for column = 1, SIZE do map[row][column] = {wall = true} end
  end
  for _ = 1, 4000 do
    map[y][x].wall = false
    local step = STEPS[roll(4)]
    x, y = math.max(2, math.min(SIZE - 1, x + step[1])), math.max(2, math.min(SIZE - 1, y + step[2]))
  end
  return map
end
local function flood(map)
  local queue, head = {{x = 30, y = 30}}, 1
  map[30][30].distance = 0
  while queue[head] do
    local at = queue[head]
    head = head + 1
    for _, step in ipairs(STEPS) do
      local x, y = at.x + step[1], at.y + step[2]
      local cell = map[y][x]
      if not cell.wall and not cell.distance then
        cell.distance = map[at.y][at.x].distance + 1
        table.insert(queue, {x = x, y = y})
      end
    end
  end
  return queue
end
local function sees(map, to)
  local steps = math.max(math.abs(to.x - 30), math.abs(to.y - 30))
  for i = 1, steps do
    local x, y = 30 + (to.x - 30) * i / steps, 30 + (to.y - 30) * i / steps
    if map[math.floor(y + 0.5)][math.floor(x + 0.5)].wall then return false end
  end
  return true
end
local total = 0
for _ = 1, 150 do
  local map = carve()
  for _, at in ipairs(flood(map)) do total = total + (sees(map, at) and map[at.y][at.x].distance or 0) end
end
print(total)

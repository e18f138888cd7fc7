-- The way from every cell to the nearest hero: one breadth-first search serves the whole horde.

local arena = require("game.arena")
local schedule = require("game.schedule")

local open, COLUMNS = arena.open, arena.columns
local DIRECTIONS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

local neighbours, open_cells = {}, 0
for cell = 1, #open do
  neighbours[cell] = {}
  for _, step in ipairs(open[cell] and DIRECTIONS or {}) do
    local across, down = step[1], step[2] * COLUMNS
    if open[cell + across] and open[cell + down] and open[cell + across + down] then
      table.insert(neighbours[cell], cell + across + down)
    end
  end
  open_cells = open_cells + (open[cell] and 1 or 0)
end

---@class Paths
---@field toward integer[] the next cell on the way, by cell
---@field seen integer[] the last search that reached each cell
---@field queue integer[]
---@field head integer
---@field tail integer
---@field search integer

local paths = {}

---@return Paths
function paths.new()
  return {toward = {}, seen = {}, queue = {}, head = 1, tail = 0, search = 0}
end

---@param field Paths
---@param heroes Hero[]
local function restart(field, heroes)
  field.head, field.tail, field.search = 1, 0, field.search + 1
  for _, hero in ipairs(heroes) do
    local cell = arena.cell_at(hero.x, hero.y)
    if hero.health > 0 and field.seen[cell] ~= field.search then
      field.tail = field.tail + 1
      field.queue[field.tail], field.seen[cell], field.toward[cell] = cell, field.search, cell
    end
  end
end

---Carries the search on by this frame's share.
---@param field Paths
---@param heroes Hero[]
function paths.find(field, heroes)
  local steps = schedule.path_steps(open_cells)
  if steps > 0 and field.head > field.tail then
    restart(field, heroes)
  end
  local toward, seen, queue, search = field.toward, field.seen, field.queue, field.search
  local head, tail, last = field.head, field.tail, field.head + steps - 1
  while head <= tail and head <= last do
    local cell = queue[head]
    local around = neighbours[cell]
    for i = 1, #around do
      local other = around[i]
      if seen[other] ~= search then
        tail = tail + 1
        queue[tail], seen[other], toward[other] = other, search, cell
      end
    end
    head = head + 1
  end
  field.head, field.tail = head, tail
end

return paths

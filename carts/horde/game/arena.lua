-- The Tiled map: where one can walk, and what stands on it.

local map = gfx.tilemap("arena.tmx")
local COLUMNS, ROWS, TILE = gfx.map_size(map)
local FOOT = 4 -- how near a wall the middle of a body can come

local arena = {
  map = map,
  width = COLUMNS * TILE,
  height = ROWS * TILE,
  columns = COLUMNS,
  props = gfx.objects(map, "props"),
  gates = gfx.objects(map, "gates"),
  start = gfx.objects(map, "start")[1],
  open = {}, ---@type boolean[] by cell
}
local open = arena.open

---@param x number
---@param y number
---@return integer cell
function arena.cell_at(x, y)
  return (y // TILE * COLUMNS + x // TILE + 1) | 0
end

---@param cell integer
---@return integer x
---@return integer y
function arena.middle_of(cell)
  return (cell - 1) % COLUMNS * TILE + TILE // 2, (cell - 1) // COLUMNS * TILE + TILE // 2
end

for cell = 1, COLUMNS * ROWS do
  local tile = gfx.tile(map, "ground", (cell - 1) % COLUMNS, (cell - 1) // COLUMNS)
  open[cell] = not gfx.tile_property(map, tile, "solid")
end
for _, prop in ipairs(arena.props) do
  open[arena.cell_at(prop.x + prop.w / 2, prop.y + prop.h - 1)] = not prop.properties.solid
end

---Moves a body, which slides along whatever stops it. This runs for every body, so `cell_at` is written out.
---@param body Body
---@param dx number
---@param dy number
function arena.slide(body, dx, dy)
  local x, y = body.x, body.y
  if open[(y // TILE * COLUMNS + (x + dx + (dx < 0 and -FOOT or FOOT)) // TILE + 1) | 0] then
    x = x + dx
  end
  if open[((y + dy + (dy < 0 and -FOOT or FOOT)) // TILE * COLUMNS + x // TILE + 1) | 0] then
    y = y + dy
  end
  body.x, body.y = x, y
end

return arena

-- bodies that run and jump through a tile map, each with a state machine
local TILE, WIDTH, HEIGHT = 8, 80, 24
local rows = {}
for y = 1, HEIGHT do
  local row = {}
  for x = 1, WIDTH do
    row[x] = (y == HEIGHT or x == 1 or x == WIDTH or y % 5 == 0 and (x + y) % 9 < 4) and "#" or "."
  end
  rows[y] = table.concat(row)
end
local function solid(x, y)
  local row, column = rows[math.floor(y / TILE) + 1], math.floor(x / TILE) + 1
  return row ~= nil and row:sub(column, column) == "#"
end
local function blocked(body, x, y)
  return solid(x, y) or solid(x + body.w, y) or solid(x, y + body.h) or solid(x + body.w, y + body.h)
end
local states = {}
function states.run(body)
  body.vx = body.facing * 1.25
  if body.grounded and body.clock % 45 == 0 then body.vy, body.state = -4, "jump" end
end
function states.jump(body) if body.vy >= 0 then body.state = "fall" end end
function states.fall(body) if body.grounded then body.state, body.landings = "run", body.landings + 1 end end
local bodies = {}
for i = 1, 100 do
  bodies[i] = {x = 12 + i * 6, y = 4, w = 5, h = 7, vx = 0, vy = 0, facing = i % 2 * 2 - 1, state = "fall", clock = i,
    landings = 0}
end
for _ = 1, 4000 do
  for _, body in ipairs(bodies) do
    body.clock = body.clock + 1
    states[body.state](body)
    body.vy = math.min(body.vy + 0.25, 3)
    if blocked(body, body.x + body.vx, body.y) then body.facing = -body.facing else body.x = body.x + body.vx end
    local stopped = blocked(body, body.x, body.y + body.vy)
    body.grounded = stopped and body.vy > 0
    if stopped then body.vy = 0 else body.y = body.y + body.vy end
  end
end
local total = 0
for _, body in ipairs(bodies) do total = total + body.landings + math.floor(body.x) end
print(total)

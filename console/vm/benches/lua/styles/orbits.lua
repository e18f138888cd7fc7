-- floats: bodies that attract each other, and a fractal
local bodies = {}
for i = 1, 12 do bodies[i] = {x = i * 1.5, y = i % 4 - 1.5, vx = 0.0, vy = 0.25 * (i % 3), mass = 1 + i % 5} end
for _ = 1, 15000 do
  for i = 1, #bodies do
    local a = bodies[i]
    for j = i + 1, #bodies do
      local b = bodies[j]
      local dx, dy = b.x - a.x, b.y - a.y
      local squared = dx * dx + dy * dy + 0.5
      local pull = 0.001 / (squared * math.sqrt(squared))
      a.vx, a.vy = a.vx + dx * b.mass * pull, a.vy + dy * b.mass * pull
      b.vx, b.vy = b.vx - dx * a.mass * pull, b.vy - dy * a.mass * pull
    end
  end
  for _, body in ipairs(bodies) do body.x, body.y = body.x + body.vx * 0.01, body.y + body.vy * 0.01 end
end
local inside = 0
for row = 0, 179 do
  for column = 0, 319 do
    local x, y, steps = 0.0, 0.0, 0
    while steps < 200 and x * x + y * y < 4 do
      x, y, steps = x * x - y * y + column / 110 - 2, 2 * x * y + row / 90 - 1, steps + 1
    end
    inside = inside + steps
  end
end
print(inside + math.floor(bodies[1].x * 1000))

-- a turning mesh: matrices as lists, vectors as records, and faces sorted by depth
local function multiply(a, b)
  local out = {}
  for row = 0, 2 do
    for column = 1, 3 do
      local sum = 0
      for k = 0, 2 do sum = sum + a[row * 3 + k + 1] * b[k * 3 + column] end
      out[row * 3 + column] = sum
    end
  end
  return out
end
local function transform(m, v)
  return {x = m[1] * v.x + m[2] * v.y + m[3] * v.z, y = m[4] * v.x + m[5] * v.y + m[6] * v.z,
    z = m[7] * v.x + m[8] * v.y + m[9] * v.z + 6}
end
local function project(v) return 160 + v.x / v.z * 120, 90 - v.y / v.z * 120 end
local TURN = multiply({0.8, -0.6, 0, 0.6, 0.8, 0, 0, 0, 1}, {1, 0, 0, 0, 0.96, -0.28, 0, 0.28, 0.96})
local points, faces = {}, {}
for i = 1, 200 do points[i] = {x = i % 7 / 3 - 1, y = i % 11 / 5 - 1, z = i / 100 - 1} end
for i = 1, 198 do faces[i] = {i, i + 1, i + 2} end
local view, total = TURN, 0
for _ = 1, 1500 do
  view = multiply(view, TURN)
  local moved, front = {}, {}
  for i, point in ipairs(points) do moved[i] = transform(view, point) end
  for _, face in ipairs(faces) do
    local a, b, c = moved[face[1]], moved[face[2]], moved[face[3]]
    local ax, ay = project(a)
    local bx, by = project(b)
    local cx, cy = project(c)
    if (bx - ax) * (cy - ay) > (by - ay) * (cx - ax) then front[#front + 1] = {depth = a.z + b.z + c.z, x = ax} end
  end
  table.sort(front, function(p, q) return p.depth > q.depth end)
  total = total + #front
end
print(total)

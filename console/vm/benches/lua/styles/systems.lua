-- a class library with deep inheritance, components in sets keyed by tables, and a game of life
local Object = {}
Object.__index = Object
function Object:extend()
  local class = setmetatable({super = self, __call = Object.__call}, self)
  class.__index = class
  return class
end
function Object:__call(...)
  local object = setmetatable({}, self)
  object:new(...)
  return object
end
local Thing = Object:extend()
function Thing:new(x, y) self.x, self.y, self.age = x, y, 0 end
function Thing:update() self.age = self.age + 1 end
function Thing:expired() return self.age > self.life end
local Mover = Thing:extend()
Mover.life = 30
function Mover:update() Mover.super.update(self); self.x = self.x + self.speed end
local Spark = Mover:extend()
function Spark:new(x, y, speed) Spark.super.new(self, x, y); self.speed = speed end
local world, total = {}, 0
for frame = 1, 2500 do
  for i = 1, 20 do world[Spark(frame, i, i % 3)] = true end
  for thing in pairs(world) do
    thing:update()
    if thing:expired() then world[thing], total = nil, total + thing.x end
  end
end
local size, cells = 48, {}
for y = 1, size do cells[y] = {} for x = 1, size do cells[y][x] = (x * y + x) % 5 == 0 and 1 or 0 end end
for _ = 1, 120 do
  local after = {}
  for y = 1, size do
    after[y] = {}
    for x = 1, size do
      local near = -cells[y][x]
      for dy = -1, 1 do for dx = -1, 1 do near = near + cells[(y + dy - 1) % size + 1][(x + dx - 1) % size + 1] end end
      after[y][x] = (near == 3 or near == 2 and cells[y][x] == 1) and 1 or 0
      total = total + after[y][x]
    end
  end
  cells = after
end
print(total)

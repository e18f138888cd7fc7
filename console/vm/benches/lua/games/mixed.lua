-- entities of four different shapes passing through the same methods
local seed = 1
local function rnd(n) seed = (seed * 16807) % 2147483647; return seed % n end
local Entity = {}; Entity.__index = Entity
function Entity.new(mt)
  local k = rnd(4)
  local x, y, vx, vy = rnd(320) + 0.5, rnd(240) + 0.5, (rnd(17) - 8) / 4, (rnd(17) - 8) / 4
  if k == 0 then return setmetatable({a = 1, x = x, y = y, vx = vx, vy = vy, hp = 100, t = 0, hits = 0}, mt) end
  if k == 1 then return setmetatable({hp = 100, t = 0, hits = 0, x = x, y = y, vx = vx, vy = vy}, mt) end
  if k == 2 then return setmetatable({b = 1, c = 2, x = x, y = y, vx = vx, vy = vy, hp = 100, t = 0, hits = 0}, mt) end
  return setmetatable({x = rnd(320) + 0.5, y = rnd(240) + 0.5, vx = (rnd(17) - 8) / 4, vy = (rnd(17) - 8) / 4,
    hp = 100, t = 0, hits = 0}, mt)
end
function Entity:move() self.x = self.x + self.vx; self.y = self.y + self.vy end
function Entity:hurt(d) self.hp = self.hp - d; self.hits = self.hits + 1; if self.hp <= 0 then self.hp = 100 end end
function Entity:bounce()
  if self.x < 0 or self.x > 320 then self.vx = -self.vx; self:hurt(7) end
  if self.y < 0 or self.y > 240 then self.vy = -self.vy; self:hurt(3) end
end
function Entity:update() self.t = self.t + 1; self:move(); self:bounce() end
local Chaser = setmetatable({}, Entity); Chaser.__index = Chaser
function Chaser:update(p)
  local dx, dy = p.x - self.x, p.y - self.y
  local d = math.sqrt(dx * dx + dy * dy) + 1
  self.vx = self.vx * 0.9 + dx / d * 0.25; self.vy = self.vy * 0.9 + dy / d * 0.25
  self:move(); self:bounce()
end
local es = {}
for i = 1, 1000 do es[i] = Entity.new(i % 3 == 0 and Chaser or Entity) end
for _ = 1, 3000 do
  local p = es[1]
  for i = 1, #es do es[i]:update(p) end
end
local sum = 0
for _, e in ipairs(es) do sum = sum + math.floor(e.x) + math.floor(e.y) + e.hp + e.hits end
print(sum)

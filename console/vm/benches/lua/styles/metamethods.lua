-- vectors with operators, proxies and default values
local Vec = {}
Vec.__index = Vec
local function vec(x, y) return setmetatable({x = x, y = y}, Vec) end
function Vec.__add(a, b) return vec(a.x + b.x, a.y + b.y) end
function Vec.__sub(a, b) return vec(a.x - b.x, a.y - b.y) end
function Vec.__mul(a, k) return vec(a.x * k, a.y * k) end
function Vec.__unm(a) return vec(-a.x, -a.y) end
function Vec.__eq(a, b) return a.x == b.x and a.y == b.y end
function Vec.__lt(a, b) return a:length2() < b:length2() end
function Vec.__call(a, k) return a.x * k + a.y end
function Vec:length2() return self.x * self.x + self.y * self.y end
local changes, store = 0, {hp = 1}
local watched = setmetatable({}, {
  __index = function(_, key) return store[key] end,
  __newindex = function(_, key, value) store[key] = value; changes = changes + 1 end,
})
local position, velocity, target, total = vec(0, 0), vec(1, 0.5), vec(100, 50), 0
for i = 1, 400000 do
  velocity = velocity * 0.5 + (target - position) * 0.125
  position = position + velocity
  if position == target or velocity < vec(0.5, 0.5) then target = -target end
  watched.hp = (watched.hp + i) % 1000
  total = total + math.floor(position(2))
end
print(total + changes + watched.hp)

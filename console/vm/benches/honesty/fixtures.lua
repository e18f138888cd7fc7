-- luacheck: ignore 211
-- What the cases work on.
local none, outer = nil, 1
local function nothing() end

local function range(n)
  local list = {}
  for i = 1, n do list[i] = i end
  return list
end

local function keyed(n)
  local t = {}
  for i = 1, n do t["k" .. i] = i end
  return t
end

local function keys_of(t)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = key end
  return keys
end

local function shuffled(list)
  for i = #list, 2, -1 do
    local j = math.random(i)
    list[i], list[j] = list[j], list[i]
  end
  return list
end

--- A list in which each element is the index of the next, in an order that no cache can foresee.
local function cycle(n)
  local list = range(n)
  for i = n, 2, -1 do
    local j = math.random(i - 1)
    list[i], list[j] = list[j], list[i]
  end
  return list
end

--- An object that inherits `method` through `depth` classes.
local function chain(depth)
  local object = { method = nothing }
  for _ = 1, depth do object = setmetatable({}, { __index = object }) end
  return object
end

--- Objects whose layouts and classes all differ.
local function shapes(n)
  local list = {}
  for i = 1, n do
    list[i] = chain(1)
    list[i]["k" .. i], list[i].x = i, i
  end
  return list
end

local function proxy(list)
  return setmetatable({}, { __index = list, __newindex = list, __len = function() return #list end })
end

--- Calls `action` from under `depth` calls.
local function dive(depth, action)
  if depth == 0 then action() else dive(depth - 1, action) end
end

local function spin()
  while true do coroutine.yield() end
end

--- `count` characters that no branch predictor can foresee.
local function text(count, character)
  local parts = {}
  for i = 1, count do parts[i] = character() end
  return table.concat(parts)
end

local list, big, digits = range(1000), ("a"):rep(100000), ("1234567890"):rep(15)
local noise = text(20000, function() return string.char(math.random(0, 127)) end)
local accents = text(20000, function() return utf8.char(math.random(1 << math.random(7, 15))) end)

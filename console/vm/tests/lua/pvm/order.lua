local check = require("check")
local that = check.that

-- What Lua leaves open has one answer here.
local function keys_of(t)
  local keys = {}
  for key in pairs(t) do keys[#keys + 1] = tostring(key) end
  return table.concat(keys, " ")
end

local mixed = { z = 1, "a", y = 2, "b" }
for _, key in ipairs({ 10, true, "a", 3 }) do mixed[key] = 1 end
mixed.b = 1
that(keys_of(mixed))("1 2 3 z y 10 true a b")
mixed.z, mixed[2] = nil, nil
mixed.z = 1
that(keys_of(mixed), #mixed, #{ 1, nil, 3 }, #{ 1, 2, nil })("1 3 y 10 true a b z", 3, 3, 2)
local many, wanted = {}, {}
for i = 1, 100 do
  wanted[i] = "k" .. i * 37 % 101
  many[wanted[i]] = i
end
that(keys_of(many))(table.concat(wanted, " "))

local nan = 0 / 0
that(tostring(nan), tostring(-nan), ("%f %g %A"):format(-nan, nan, -nan))("nan", "nan", "nan nan NAN")
that(string.pack("<df", nan, nan))(string.pack("<df", -nan, -nan))

local object = {}
local name = tostring(object)
collectgarbage()
that(tostring(object), "table: " .. ("%p"):format(object))(name, name)

math.randomseed(1)
local first = math.randomseed()
math.randomseed(1)
that((math.randomseed()))(first)

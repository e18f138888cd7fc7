-- Seeded choices. `math.random` gives the same numbers here and on lua5.4, so both see the same cases.
local check = require("check")
local draw = {}

--- Seeds the generator from the script's arguments, and gives the number of cases wanted.
function draw.start(seed, cases)
  math.randomseed(math.tointeger(seed))
  return math.tointeger(cases)
end

function draw.one(list)
  return list[math.random(#list)]
end

--- From none to `most` elements of a list, joined.
function draw.several(list, most)
  local parts = {}
  for i = 1, math.random(0, most) do parts[i] = draw.one(list) end
  return table.concat(parts)
end

function draw.words(text)
  local words = {}
  for word in text:gmatch("%S+") do words[#words + 1] = word end
  return words
end

local function outcome(ok, ...)
  if ok then return check.show(...) end
  -- Lua finds a function's name in ways of its own, and its patch releases differ in these details.
  local message = tostring(...):gsub("^[%w_./]+:%d+: ", ""):gsub(" to '[%w.?]+' %(", " (")
  return "error " .. check.show((message:gsub("got no value", "got nil"):gsub(" in replacement string$", "")))
end

--- Prints a call and what came of it.
function draw.report(name, action, ...)
  print(name .. "(" .. check.show(...) .. ") -> " .. outcome(pcall(action, ...)))
end

return draw

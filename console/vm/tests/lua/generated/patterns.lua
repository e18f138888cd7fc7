-- Patterns, sound and malformed, on short subjects.
local draw = require("generated.draw")

local SUBJECT = { "a", "a", "a", "b", "b", "c", " ", "1", "(", ")", "]", "-", "^", "%", "\0", "\n", "Z", "\200" }
local CLASSES = draw.words("a a b c . . %a %d %s %W %p %c %g %u %x %( %% [ab] [^a] [a-c] [%d%s] []] [^]-] [a-] [%a-z]")
local SUFFIXES = { "", "", "", "*", "*", "+", "-", "-", "?" }
local ODD = draw.words("( ) ( ) () ^ $ %1 %2 %0 %b() %baa %f[%w] %f[^a] % [ ] [^ %b %f * - ? [a-%] [%]")
local TEMPLATE = draw.words("x %0 %1 %1 %2 %% - %")

local function pattern(depth)
  local text = ""
  for _ = 1, math.random(0, 4) do
    local kind = math.random(10)
    if kind <= 2 and depth < 2 then
      text = text .. "(" .. pattern(depth + 1) .. ")"
    else
      text = text .. (kind == 3 and draw.one(ODD) or draw.one(CLASSES) .. draw.one(SUFFIXES))
    end
  end
  return text
end

local function all_matches(...)
  local found = {}
  for first, second in string.gmatch(...) do found[#found + 1] = first .. "|" .. tostring(second) end
  return table.unpack(found)
end

local function by_function(subject, text)
  return subject:gsub(text, function(first, ...) return first ~= "a" and first .. select("#", ...) end)
end

local function by_table(subject, text)
  return subject:gsub(text, { a = "A", b = false, [""] = 0.5, [1] = "first" })
end

for _ = 1, draw.start(...) do
  local subject = draw.several(SUBJECT, 12)
  local text = draw.one({ "", "", "", "^" }) .. pattern(0) .. draw.one({ "", "", "", "$" })
  draw.report("find", string.find, subject, text, math.random(-3, 4), math.random(10) == 1)
  draw.report("match", string.match, subject, text)
  draw.report("gmatch", all_matches, subject, text, math.random(3))
  draw.report("gsub", string.gsub, subject, text, draw.several(TEMPLATE, 2), draw.one({ 0, 1, 2, 99, 99, 99 }))
  draw.report("gsub with a function", by_function, subject, text)
  draw.report("gsub with a table", by_table, subject, text)
end

-- Calls of the string, utf8, math and table libraries, with ordinary and extreme arguments.
local draw = require("generated.draw")
local random = math.random

local function integer()
  if random(8) == 1 then return draw.one({ math.mininteger, math.maxinteger, 0, -1, 1 << 32 }) end
  return random(0) // (1 << random(0, 62))
end

local function position()
  return random(12) == 1 and integer() or random(-8, 8)
end

local function float()
  local kind = random(6)
  if kind == 1 then return draw.one({ 0.0, -0.0, math.huge, -math.huge, 5e-324, 1.7e308, 0.5, 1e15, 2 ^ 63 }) end
  if kind == 2 then return random(-2000, 2000) / 8 end
  if kind == 3 then return tonumber(draw.one({ "9.9999995", "9.5", "1", "-9.99999999" }) .. "e" .. random(-8, 20)) end
  return tonumber(random() - 0.5 .. "") * tonumber("1e" .. (kind == 4 and random(-320, 308) or random(-6, 16)))
end

local function number()
  return draw.one({ integer, position, float })()
end

local BYTES = { "a", "Z", "7", " ", "\0", "\n", '"', "\127", "é", "€", "😀", "\u{D800}", "\u{200000}", "\x80", "\xE2" }
local function text()
  return draw.several(BYTES, 6)
end

local function anything()
  return draw.one({ number, number, text, function() return tostring(number()) end, function() return true end })()
end

local function conversion()
  local letter = draw.one(draw.words("d d i u o x X c s s q f f f e E g g G a A y"))
  local value = letter:find("[fegEGaA]") and float or letter:find("[sq]") and anything or integer
  local width = draw.one({ "", "", random(20), random(110) })
  local precision = draw.one({ "", "", ".", "." .. random(0, 6), "." .. random(0, 20), "." .. random(0, 100) })
  local flags = draw.several({ "-", "+", " ", "#", "0", "0" }, draw.one({ 0, 1, 3 }))
  -- glibc drops a zero from %#g when rounding carries into the exponent.
  if letter:lower() == "g" then flags = flags:gsub("#", "") end
  local modifiers, argument = random(4) == 1 and "" or flags .. width .. precision, value()
  -- Where the conversion and the string are both wrong, Lua names the string.
  if letter == "s" and type(argument) == "string" and not pcall(string.format, "%" .. modifiers .. "s", "") then
    argument = "sound"
  end
  return "<%" .. modifiers .. letter .. ">", argument
end

local OPTIONS = draw.words("b B h H i3 I5 i9 I16 j J l T f d n s1 s s9 z c3 c0 x Xi4 Xh < > = ! !2 !4 i17 X")
local function packing()
  local options, values = {}, {}
  for i = 1, random(4) do
    options[i] = draw.one(OPTIONS)
    local value = options[i]:find("^[szc]") and text or options[i]:find("^[fdn]") and float or position
    if not options[i]:find("^[xX<>=!]") then values[#values + 1] = value() end
  end
  local format = table.concat(options)
  draw.report("pack", string.pack, format, table.unpack(values))
  draw.report("packsize", string.packsize, format)
  local ok, packed = pcall(string.pack, format, table.unpack(values))
  draw.report("unpack", string.unpack, format, ok and packed or text() .. text(), draw.one({ 1, 1, 1, position() }))
end

local function codes(...)
  local seen = {}
  for at, code in utf8.codes(...) do seen[#seen + 1] = at .. ":" .. code end
  return table.unpack(seen)
end

--- Applies a table function to a list, and shows the list afterwards.
local function on_list(name)
  return function(size, ...)
    local list = {}
    for i = 1, size do list[i] = i * 7 % 11 end
    local ok, result = pcall(table[name], list, ...)
    return ok, ok and result ~= list and result, table.unpack(list, -2, 16)
  end
end

for _ = 1, draw.start(...) do
  for _ = 1, 4 do draw.report("format", string.format, conversion()) end
  draw.report("tostring", tostring, number())
  draw.report("tonumber", tonumber, draw.several(draw.words("1 0 9 . e - + 0x p f E 99999999999"), 5))
  packing()
  draw.report("sub", string.sub, text(), position(), position())
  draw.report("byte", string.byte, text(), position(), position())
  draw.report("rep", string.rep, text(), random(-1, 5), text())
  draw.report("utf8.len", utf8.len, text(), random(-2, 3), position(), random(2) == 1)
  draw.report("utf8.codepoint", utf8.codepoint, text(), random(-2, 3), position(), random(2) == 1)
  draw.report("utf8.offset", utf8.offset, text(), position(), random(2) == 1 and position() or nil)
  draw.report("utf8.char", utf8.char, integer(), random(0, 300))
  -- Patch releases differ on stray continuation bytes.
  draw.report("utf8.codes", codes, (text():gsub("\x80", "")), random(2) == 1)
  local name = draw.one(draw.words("floor ceil abs modf fmod tointeger type ult max min deg rad"))
  draw.report(name, math[name], anything(), number())
  draw.report("random", random, math.mininteger // (1 << random(0, 62)), math.abs(integer() // 2))
  name = draw.one(draw.words("insert remove concat unpack move"))
  local arguments = { random(-1, 9), random(9), random(-1, 9) }
  draw.report(name, on_list(name), random(0, 8), table.unpack(arguments, 1, random(0, 3)))
  draw.report("sort", on_list("sort"), random(0, 16))
end

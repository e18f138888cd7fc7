-- Writes random programs that always end, and whose results Lua defines.
local draw = require("generated.draw")
local one, random = draw.one, math.random

local PRELUDE = [[
local note, box = ...
local function pair(a, b) return a, b end
local function nothing() end
local record, list = { x = 1, y = 2.5, z = 3 }, { 1, 2, 3 }
function record:scaled(by) return self.x * by end
]]
local NUMBERS = draw.words("0 1 2 3 7 -1 -3 255 256 65536 0.5 -2.25 3.0 1e15 0x7fffffffffffffff 0x8000000000000000")

-- The variables in scope, which all hold numbers; the functions; and what may be written here.
local scope, serial

local function nested(changes)
  local inner = setmetatable(changes, { __index = scope })
  for _, kind in ipairs({ "readable", "writable", "functions" }) do inner[kind] = { table.unpack(scope[kind]) } end
  return inner
end

local function fresh()
  serial = serial + 1
  return "v" .. serial
end

local function declare(name, writable)
  table.insert(scope.readable, name)
  if writable then table.insert(scope.writable, name) end
  return name
end

local makers = {}

--- Fills each `$kind` of a template, from left to right.
local function fill(template, depth)
  return (template:gsub("%$(%a+)", function(kind) return makers[kind](depth - 1) end))
end

local function maker(leaves, templates)
  return function(depth) return fill(one((depth <= 0 or random(5) == 1) and leaves or templates), depth) end
end

function makers.constant() return one(NUMBERS) end
function makers.variable() return one(scope.readable) end
function makers.place() return one(scope.writable) end
function makers.callee() return one(scope.functions) end
function makers.rest() return scope.vararg and "..." or "pair(1, 2)" end
function makers.arithmetic() return one({ "+", "-", "*", "+", "-", "*", "/" }) end
function makers.bitwise() return one({ "&", "|", "~", "<<", ">>" }) end
function makers.comparison() return one({ "<", "<=", ">", ">=", "==", "~=" }) end

-- Expressions have no effects, since Lua leaves the order of their parts open.
makers.number = maker({ "$constant", "$variable", "$variable", "$variable" }, {
  "$number $arithmetic $number", "($number $arithmetic $number)", "$variable $arithmetic $constant", "- $number",
  "($number) // ($integer | 1)", "($number) % ($integer | 1)", "($number) // 2.0", "($number) % 7", "($number) % -1.5",
  "$integer", "($test and $number or $number)", "math.floor($number)", "math.abs($number)",
  "math.max($number, $number)", "math.min($number, $number)",
  "(pair($number, $any))", "select('#', $any, $rest)", "#{ $number, $number }", "record:scaled($number)",
  "(box($number) + $number)", "box($number).missing", "list[$integer % 3 + 1]", "({ a = $number, $any }).a",
  "(function(a, ...) return a - $number end)($number, $rest)", "(#($text))", "('3' * $number)",
})
makers.integer = maker({ "3", "-8", "#list", "(math.tointeger($variable) or 5)" }, {
  "(math.tointeger($number) or 9)", "($integer $bitwise $integer)", "(~$integer)", "($integer * $integer)",
})
makers.text = maker({ "'a'", "''", "type($variable)" }, {
  "$text .. $text", "$text .. $integer .. $text", "($text):upper()",
})
makers.test = maker({ "$variable $comparison $variable", "$variable $comparison $constant", "true", "nil", "false" }, {
  "$number $comparison $number", "$text $comparison $text", "not ($test)", "($test and $test)", "($test or $test)",
  "($any) == ($any)", "($test and $test or $test)", "box($number) < box($number)",
})
makers.any = maker({ "$variable", "nil" }, {
  "$number", "$test", "$text", "($any and $any)", "($any or $any)", "nothing()", "pair($any, $any)", "$rest",
})

local function block(depth, changes, ...)
  local outer, lines = scope, {}
  scope = nested(changes)
  for _, name in ipairs({ ... }) do declare(name, true) end
  for i = 1, random(1, depth > 1 and 5 or 3) do lines[i] = makers.statement(depth) end
  if rawget(changes, "ending") then lines[#lines + 1] = fill(changes.ending, 3) end
  scope = outer
  return "\n" .. table.concat(lines, ";\n") .. ";\n"
end

local function body(depth, ...)
  local ending = "return " .. one({ "$number", "$number, $any", "pair($number, $rest)", "$callee($number, 1)" })
  return block(depth, { in_loop = false, vararg = true, ending = ending, returns = true }, ...)
end

function makers.block(depth) return block(depth, {}) end

local SIMPLE = {
  "$place = $number", "$place = $number", "note($any, $any)", "note($variable, $variable)",
  "record.x, list[2] = $number, $number", "local a, b = $any; note(b, a)", "note(table.unpack({ $any, $any }, 1, 3))",
  "do local result = $callee($number, $number, $any); $place = result end", "note(pcall(error, $number))",
}
local COMPOUND = {
  function(depth) return fill("if $test then $block elseif $test then $block else $block end", depth + 1) end,
  function(depth) return fill("if $test then $block end", depth + 1) end,
  function() return fill(scope.in_loop and "if $test then break end" or "do end", 3) end,
  function() return fill(scope.returns and "if $test then return $number end" or "do end", 3) end,
  function()
    local values, constant = fill("$number, $number", 3), random(4) == 1
    return ("local %s%s, %s = %s"):format(declare(fresh(), not constant), constant and " <const>" or "",
      declare(fresh(), true), values)
  end,
  function()
    local first, second = makers.place(), makers.place()
    return first == second and "" or ("%s, %s = %s, %s"):format(first, second, second, fill("$number", 3))
  end,
  function(depth)
    local name, range = fresh(), one({ "1, 3", "3, 1, -1", "0.5, 1.5", "1, $integer % 3", "2, 7, 3", "1, 0" })
    return ("for %s = %s do %s end"):format(name, fill(range, 2), block(depth, { in_loop = true }, name))
  end,
  function(depth)
    local key, value, items = fresh(), fresh(), fill("{ $number, $number }", 3)
    local iterator = one({ "ipairs(%s)", "pairs(%s)", "next, %s" }):format(items)
    return ("for %s, %s in %s do %s end"):format(key, value, iterator, block(depth, { in_loop = true }, value))
  end,
  function(depth)
    local loop = one({
      "local N = 0 while N < 3 and (TEST) do N = N + 1 do BODY end end",
      "local N = 0 repeat local last = N >= 2 N = N + 1 do BODY end until last or (TEST)",
      "for _ = 1, 2 do if TEST then goto N end do BODY end ::N:: end",
      "local N = 0 while true do ::N:: N = N + 1 do BODY end if N < 2 and (TEST) then goto N end break end",
    })
    return (loop:gsub("%u+", { N = fresh(), TEST = fill("$test", 3), BODY = block(depth, { in_loop = true }) }))
  end,
  function(depth)
    local name, first, second = fresh(), fresh(), fresh()
    local text = ("local function %s(%s, %s, ...) %s end"):format(name, first, second, body(depth, first, second))
    table.insert(scope.functions, name)
    return text
  end,
  function() return fill("kept[#kept + 1] = function() return $variable end", 2) end,
  function(depth) return ("note(pcall(function(...) %s end, %s))"):format(body(depth), fill("$any", 3)) end,
  function(depth)
    local name = fresh()
    local loop = "for %s in coroutine.wrap(function(...) coroutine.yield(%s); (function(...) %s end)() end) do %s end"
    return loop:format(name, fill("$number", 3), body(depth), block(depth, { in_loop = true }, name))
  end,
  function(depth) return fill("do local guard <close> = box($number); $block end", depth + 1) end,
}

function makers.statement(depth)
  if depth <= 0 or random(5) <= 2 then return fill(one(SIMPLE), 4) end
  return one(COMPOUND)(depth - 1)
end

--- The source of a program. It takes a function that notes values, and one that wraps a number in an object.
return function()
  local fields = { "record.x", "record.y", "list[1]", "total" }
  scope, serial = { readable = fields, writable = fields, functions = { "pair" }, vararg = false }, 0
  local statements = block(3, {}, "first", "second")
  return PRELUDE .. "local first, second, kept = 4, 1.5, {}; total = 0" .. statements
    .. "for _, get in ipairs(kept) do note(get()) end\n"
end

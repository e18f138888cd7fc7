-- luacheck: ignore 2 512
local check = require("check")
local that, fails = check.that, check.fails

local log = {}
local function flush()
  local text = table.concat(log, " ")
  log = {}
  return text
end
local function resource(name, action)
  return setmetatable({}, { __close = function(_, problem)
    log[#log + 1] = problem and name .. "!" .. problem or name
    if action then action() end
  end })
end

do
  local a <close> = resource("a")
  local nothing <close> = nil
  local b <close> = resource("b")
end
that(flush())("b a")

local function returning(...)
  local a <close> = resource("a")
  return select(1, ...)
end
that(returning(1, 2, 3))(1, 2, 3)
for i = 1, 3 do
  local a <close> = resource("round" .. i)
  if i == 2 then break end
end
for _ in next, { 1, 2 }, nil, resource("loop") do goto out end
::out::
that(flush())("a round1 round2 loop")

that(pcall(function()
  local a <close> = resource("a")
  local b <close> = resource("b", function() error("second", 0) end)
  error("first", 0)
end))(false, "second")
that(flush())("b!first a!second")
fails("variable 'x' got a non-closable value", "local x <close> = 1")

local suspended = coroutine.create(function()
  local a <close> = resource("suspended")
  coroutine.yield()
end)
coroutine.resume(suspended)
that(coroutine.close(suspended), coroutine.status(suspended), flush())(true, "dead", "suspended")

local yielding = coroutine.wrap(function()
  local a <close> = resource("a", function() coroutine.yield("closing") end)
  return "done"
end)
that(yielding(), yielding(), flush())("closing", "done", "a")

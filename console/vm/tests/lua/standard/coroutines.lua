local check = require("check")
local that, fails = check.that, check.fails

local co = coroutine.create(function(a, b)
  local c, d = coroutine.yield(a + b)
  return coroutine.yield(c, d, nil)
end)
that(coroutine.status(co))("suspended")
that(coroutine.resume(co, 1, 2))(true, 3)
that(coroutine.resume(co, "c"))(true, "c", nil, nil)
that(coroutine.resume(co, 7, 8))(true, 7, 8)
that(coroutine.status(co), coroutine.resume(co))("dead", false, "cannot resume dead coroutine")

local outer
outer = coroutine.create(function()
  that(coroutine.running())(outer, false)
  that(coroutine.resume(outer))(false, "cannot resume non-suspended coroutine")
  return coroutine.wrap(function() return coroutine.status(outer), coroutine.isyieldable() end)()
end)
that(coroutine.resume(outer))(true, "normal", true)
that(coroutine.isyieldable(), (select(2, coroutine.running())))(false, true)
fails("outside a coroutine", coroutine.yield)
fails("yield across", coroutine.wrap(table.sort), { 1, 2 }, coroutine.yield)

local thrown = {}
local failed = coroutine.create(error)
that(coroutine.resume(failed, thrown))(false, thrown)
that(coroutine.close(failed))(false, thrown)
that(pcall(coroutine.wrap(error), thrown))(false, thrown)

-- Yields cross pcall, metamethods and iterators.
local asking = setmetatable({}, {
  __index = function(_, key) return coroutine.yield(key) end,
  __add = function() return coroutine.yield("add") end,
  __lt = function() return coroutine.yield("lt") end,
  __concat = function() return coroutine.yield("concat") end,
})
local crossing = coroutine.wrap(function()
  return pcall(function()
    local text = asking.field .. asking + 1 .. (asking < asking and "<" or ">") .. ("a" .. asking .. "b")
    for word in coroutine.yield, "iterate" do error(text .. word, 0) end
  end)
end)
that(crossing(), crossing("F"), crossing(2), crossing(false))("field", "add", "lt", "concat")
that(crossing("C"))("iterate", nil)
that(crossing("!"))(false, "F2>aC!")

local function walk(depth)
  if depth == 0 then return coroutine.yield(1) end
  walk(depth - 1)
  walk(depth - 1)
end
local leaves = 0
for leaf in coroutine.wrap(function() walk(5) end) do leaves = leaves + leaf end
that(leaves)(32)

local shared, workers = 0, {}
for id = 1, 10 do
  workers[id] = coroutine.wrap(function()
    local own = { id }
    while true do
      shared = shared + own[1]
      coroutine.yield(function() own = { 0 } end)
    end
  end)
end
for id, worker in ipairs(workers) do
  local stop = worker()
  if id > 1 then stop() end
  worker()
end
that(shared)(56)

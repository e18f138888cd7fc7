-- an event bus that passes on its arguments; select, pack, unpack and pcall
local handlers, total = {}, 0
local function on(event, handler) handlers[event] = handlers[event] or {}; table.insert(handlers[event], handler) end
local function emit(event, ...) for _, handler in ipairs(handlers[event]) do handler(...) end end
local function sum(...)
  local result = 0
  for i = 1, select("#", ...) do result = result + select(i, ...) end
  return result
end
local function bounds(first, ...)
  local low, high = first, first
  for _, value in ipairs({...}) do low, high = math.min(low, value), math.max(high, value) end
  return low, high
end
local function safely(f, ...)
  local results = table.pack(pcall(f, ...))
  return table.unpack(results, 2, results.n)
end
on("hit", function(a, b, c) total = total + a + b + c end)
on("hit", function(...) total = total + sum(...) end)
on("move", function(...) total = (total + sum(safely(bounds, ...))) % 1000003 end)
for i = 1, 300000 do
  emit("hit", i, 2, 3)
  emit("move", i % 17, i % 5, i % 11, 4)
end
print(total)

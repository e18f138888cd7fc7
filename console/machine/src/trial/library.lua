-- luacheck: globals test
-- Each function that needs the console yields a request to it. The console answers true and the results, or false and
-- what went wrong.
local script = coroutine.running()

local function answered(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

local function ask(...)
  if coroutine.running() ~= script then error("a test cannot do this from inside a coroutine", 0) end
  return answered(coroutine.yield(...))
end

local function describe(value, depth)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  if depth == 0 then return "{...}" end
  local parts = {}
  for key, field in pairs(value) do
    if #parts == 12 then return "{" .. table.concat(parts, ", ") .. ", ...}" end
    parts[#parts + 1] = (key == #parts + 1 and "" or tostring(key) .. " = ") .. describe(field, depth - 1)
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function same(a, b, assumed)
  if a == b or assumed[a] == b and b ~= nil then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return false end
  assumed[a] = b
  for key, field in pairs(a) do
    if not same(field, b[key], assumed) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

--- Drives the cart from a file in tests/. It exists only under `prometeu test`.
test = {}

--- Holds exactly these buttons from the next frame on, such as `"right+a"`.
---@param buttons string
---@param pad? integer 1 by default
function test.hold(buttons, pad)
  ask("hold", buttons, pad)
end

--- Lets go of every button of a pad.
---@param pad? integer 1 by default
function test.release(pad)
  ask("hold", "", pad)
end

--- Taps buttons, on top of those held, and runs the frame that sees them pressed.
---@param buttons string
---@param pad? integer 1 by default
function test.press(buttons, pad)
  ask("press", buttons, pad)
end

--- Puts the pointer somewhere, with these of its buttons held, such as `"left"`.
---@param x integer
---@param y integer
---@param buttons? string
function test.point(x, y, buttons)
  ask("point", x, y, buttons or "")
end

--- Runs frames.
---@param frames? integer 1 by default
function test.advance(frames)
  ask("advance", frames or 1)
end

--- Runs frames until `condition` is true, and fails if that takes more than `limit` of them.
---@param condition fun(): any
---@param limit? integer 600 by default
---@return integer frames how many it took
function test.advance_until(condition, limit)
  local frames = 0
  while not condition() do
    if frames >= (limit or 600) then error(("the condition is still false after %d frames"):format(frames), 0) end
    ask("advance", 1)
    frames = frames + 1
  end
  return frames
end

--- Fails unless the two values are equal. Tables are compared by their contents.
---@param actual any
---@param expected any
function test.equal(actual, expected)
  if not same(actual, expected, {}) then
    error(("expected %s, got %s"):format(describe(expected, 3), describe(actual, 3)), 0)
  end
end

--- The cycles of the last frame, and of the dearest frame so far.
---@return integer last
---@return integer peak
function test.cycles()
  return ask("cycles")
end

--- The colour of a pixel of the last frame, as the screen shows it.
---@param x integer
---@param y integer
---@return integer color
function test.pixel(x, y)
  return ask("pixel", x, y)
end

--- Fails unless the last frame is exactly the picture tests/NAME.png. `prometeu test --update` writes that file.
---@param name string
function test.screenshot(name)
  ask("screenshot", name)
end

-- Gives the function that runs a test up to its next request, and returns that.
local library, file = ...
local script = coroutine.create(function()
  library()
  file()
end)

local resume, status, traceback, tostring = coroutine.resume, coroutine.status, debug.traceback, tostring

local function report(ok, ...)
  if not ok then return "failed", tostring((...)), traceback(script) end
  if status(script) == "dead" then return "passed" end
  return ...
end

return function(...)
  return report(resume(script, ...))
end

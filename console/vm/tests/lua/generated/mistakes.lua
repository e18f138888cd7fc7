-- Damages generated programs, and prints the line at which the compiler refuses each, if it does.
local draw, program = require("generated.draw"), require("generated.program")

local INSERTS = draw.words([==[
  end then do ( ) { } [ ] = == , ; . .. ... : :: ' " [[ ]] [=[ -- --[[ \ 0x 1e 1. < > <const> <close> ~ # not nil
  local function return until repeat else elseif for in while if x _ENV @ é
]==])

for _ = 1, draw.start(...) do
  -- Damage can strand a `break`, which Lua reports after any later mistake and the PVM before.
  local source = program():gsub("break", "do end")
  for _ = 1, 10 do
    local at = math.random(#source)
    local rest = math.random(20) == 1 and "" or source:sub(at + draw.one({ 0, 0, 1, 3, 12 }))
    local damaged = source:sub(1, at - 1) .. draw.one({ "", " " }) .. draw.several(INSERTS, 2) .. " " .. rest
    local compiled, problem = load(damaged, "=source")
    -- Lua reports a bad jump, label or assignment where it notices it; only the refusal is compared for those.
    local line = problem and problem:find(" near ") and not problem:find("outside") and problem:match("^source:(%d+):")
    local around = damaged:sub(math.max(1, at - 40), at + 40):gsub("\n", " ")
    print(around, compiled and "compiles" or "refused", line)
  end
end

-- a scheduler of scripted actors, and generators
local function wait(frames) for _ = 1, frames do coroutine.yield() end end
local function walk(actor, distance)
  for _ = 1, distance do actor.x = actor.x + actor.speed; coroutine.yield() end
end
local function script(actor)
  for lap = 1, 3 do walk(actor, 4 + lap); wait(2); actor.speed = -actor.speed end
end
local actors, total = {}, 0
for i = 1, 300 do actors[i] = {x = i, speed = i % 5, thread = coroutine.create(script)} end
for _ = 1, 4000 do
  for _, actor in ipairs(actors) do
    assert(coroutine.resume(actor.thread, actor))
    if coroutine.status(actor.thread) == "dead" then actor.thread = coroutine.create(script) end
  end
end
for _, actor in ipairs(actors) do total = total + actor.x end
local function range(n) return coroutine.wrap(function() for i = 1, n do coroutine.yield(i) end end) end
local function squares(source)
  return coroutine.wrap(function() for i in source do coroutine.yield(i * i) end end)
end
for _ = 1, 500 do for square in squares(range(1000)) do total = (total + square) % 1000003 end end
print(total)

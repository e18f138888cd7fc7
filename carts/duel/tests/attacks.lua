-- Blows, hit-stop, cancels and projectiles.

local ring = require("tests.support.ring")

local claim, exchange, script = ring.claim, ring.exchange, ring.script

claim("a light attack hurts only in range", function()
  return exchange(script(5, { "light" }), script(5)).right > 0
    and exchange(script(5, { "light" }), script(5), 60).right == 0
end)

claim("a hit stops both fighters for the same time", function()
  local stopped = { 0, 0 }
  exchange(script(5, { "heavy" }), script(5), 0, function(one, two)
    stopped = { stopped[1] + (one.actor.stalled and 1 or 0), stopped[2] + (two.actor.stalled and 1 or 0) }
  end)
  return stopped[1] > 8 and stopped[1] == stopped[2]
end)

claim("a light attack cancels into a special on a hit, standing or crouching, but not on a whiff", function(first)
  local commands, cancelled = { [1] = "light", [10] = "rising" }, false
  exchange(script(5, commands), script(5), 80, function(one)
    cancelled = cancelled or one.actor.action == first.moves.stand.rising
  end)
  return not cancelled
    and exchange(script(5, commands), script(5)).combo == 2
    and exchange(script(5, commands), script(2)).combo == 2
end)

claim("a projectile hits from afar, and only chips a guard", function()
  local hit, guarded = exchange(script(5, { "shot" }), script(5), 90), exchange(script(5, { "shot" }), script(1), 90)
  return guarded.right > 0 and hit.right > guarded.right * 4
end)

claim("a fighter who is knocked down cannot be hit until standing", function(first, second)
  return exchange(script(2, { [1] = "heavy", [62] = "heavy" }), script(5), 0, function(one, two)
    if two.actor.root == "KNOCKDOWN" then two.actor.x = one.actor.x + first.girth + second.girth end
  end).right == exchange(script(2, { "heavy" }), script(5)).right
end)

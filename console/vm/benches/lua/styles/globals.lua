-- a cart in the style of other consoles: globals, states as strings, and objects built field by field
-- luacheck: allow defined
seed, score, ticks, bullets, enemies = 9, 0, 0, {}, {}
function rnd(n) seed = (seed * 16807) % 2147483647; return seed % n end
function clamp(value, low, high) return math.max(low, math.min(high, value)) end
function make_enemy()
  local enemy = {}
  enemy.x = rnd(320)
  enemy.y = rnd(180)
  enemy.state = "idle"
  enemy.timer = rnd(30)
  enemy.hp = 3
  return enemy
end
function update_enemy(enemy)
  enemy.timer = enemy.timer - 1
  if enemy.state == "idle" then
    if enemy.timer <= 0 then enemy.state = "chase"; enemy.timer = 20; enemy.target = enemies[1] end
  elseif enemy.state == "chase" then
    enemy.x = clamp(enemy.x + (enemy.target.x > enemy.x and 1 or -1), 0, 319)
    if enemy.timer <= 0 then enemy.state = "shoot"; enemy.target = nil end
  elseif type(enemy.hp) == "number" then
    table.insert(bullets, {x = enemy.x, y = enemy.y, life = 8})
    enemy.state, enemy.timer, enemy.hp = "idle", rnd(30), enemy.hp - 1
    if enemy.hp == 0 then enemy.dead = true end
  end
end
for i = 1, 200 do enemies[i] = make_enemy() end
while ticks < 10000 do
  ticks = ticks + 1
  for i, enemy in ipairs(enemies) do
    update_enemy(enemy)
    if enemy.dead then enemies[i] = make_enemy(); score = score + 10 end
  end
  for i = #bullets, 1, -1 do
    bullets[i].life = bullets[i].life - 1
    if bullets[i].life == 0 then score = score + math.abs(table.remove(bullets, i).x - 160) end
  end
end
print(score)

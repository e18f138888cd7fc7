-- Walk into the coins. Under `prometeu dev`, change anything here and save: the game goes on with the new code.

local SPEED = 2
local colors = gfx.colors

local sprites = gfx.art([[
  ..bbbb.. ..yyyy..
  .bbbbbb. .yccyyo.
  bbwbbwbb yycyyyyo
  bbnbbnbb yycyyyyo
  bbbbbbbb yycyyyyo
  bbbnnbbb yyyyyyyo
  .bbbbbb. .yyyyoo.
  .bb..bb. ..oooo..
]], { b = colors.sky, w = colors.white, n = colors.navy, y = colors.yellow, c = colors.cream, o = colors.orange }, 8, 8)
local HERO, COIN = 1, 2
local chime = audio.synth("coin")

local hero = { x = 100, y = 90 }
local coin = { x = 220, y = 90 }
local score = 0

function update()
  local dx, dy = input.axis()
  hero.x = math.max(8, math.min(312, hero.x + dx * SPEED))
  hero.y = math.max(8, math.min(172, hero.y + dy * SPEED))

  if math.abs(hero.x - coin.x) < 12 and math.abs(hero.y - coin.y) < 12 then
    score = score + 1
    coin.x, coin.y = math.random(16, 304), math.random(32, 164)
    audio.play(chime)
  end
end

function draw()
  gfx.clear(colors.night)
  gfx.sprite_ex(sprites, COIN, coin.x, coin.y + math.sin(sys.frame() / 8) * 2, 0, 2)
  gfx.sprite_ex(sprites, HERO, hero.x, hero.y, 0, 2)
  gfx.text("Score " .. score, 8, 8)
end

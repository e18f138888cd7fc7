-- Each frame shows one page of what gfx can draw. The pages are compared with ../golden/.
local colors = gfx.colors

local ghost = gfx.art([[
  ..wwww..  ..wwww..
  .wwwwww.  .wwwwww.
  wwbwwbww  wwwwwwww
  wwbwwbww  wbbwwbbw
  wwwwwwwr  wwwwwwwr
  wwwwwwrr  wwwwwwrr
  w.ww.ww.  .ww.ww.w
]], {w = colors.white, b = colors.navy, r = colors.red}, 8, 7)

local function shapes()
  gfx.rect(8, 8, 40, 30, colors.red)
  gfx.rect_outline(56, 8, 40, 30, colors.orange)
  gfx.rect_outline(104, 8, 40, 30, colors.yellow, 5)
  gfx.disc(170, 23, 15, colors.lime)
  gfx.circle(210, 23, 15, colors.green)
  gfx.circle(250, 23, 15, colors.cyan, 4)
  gfx.ellipse(293, 15, 20, 7, colors.sky)
  gfx.ellipse_outline(293, 32, 20, 7, colors.blue)
  for i = 0, 15 do
    local x, y = math.cos(i * math.pi / 8) * 36, math.sin(i * math.pi / 8) * 36
    gfx.line(46, 88, 46.5 + x, 88.5 + y, colors.silver)
    gfx.line(130 + x / 2, 88 + y / 2, 130 + x, 88 + y, colors.pink, 1 + i // 3)
    gfx.pixel(46 + x * 1.1, 88 + y * 1.1, colors.white)
  end
  gfx.triangle(176, 120, 200, 54, 232, 110, colors.purple)
  gfx.triangle_outline(176, 120, 200, 54, 232, 110, colors.cream)
  local star = {276, 52, 298, 122, 240, 78, 312, 78, 254, 122}
  gfx.polygon(star, colors.teal)
  gfx.polygon_outline(star, colors.white)
  for r = 0, 9 do
    gfx.disc(10 + r * r + r * 6, 146, r, gfx.mix(colors.red, colors.yellow, r / 9))
    gfx.circle(160 + r * r + r * 6, 146, r, gfx.rgb(255 - r * 25, 200, 255))
  end
  gfx.camera(-8, -164)
  gfx.clip(0, 166, 300, 8)
  local x = 0
  for _, color in pairs(colors) do
    gfx.rect(x, 0, 12, 20, color)
    x = x + 12
  end
end

local function effects()
  for x = 0, 319, 16 do gfx.rect(x, 0, 8, 60, colors.teal) end
  for i, mode in ipairs{"normal", "add", "subtract", "multiply", "screen", "erase"} do
    gfx.blend(mode, 0.7)
    gfx.disc(i * 52 - 24, 26, 20, colors.orange)
    gfx.blend()
    gfx.text(mode, i * 52 - 24, 48, nil, 1, "center")
  end
  local looks = {
    function() end,
    function() gfx.swap{[colors.white] = colors.lime, [colors.navy] = colors.maroon} end,
    function() gfx.tint(colors.sky) end,
    function() gfx.flash(colors.yellow, 0.6) end,
    function() gfx.pattern(0xA5A5) end,
  }
  for i, look in ipairs(looks) do
    look()
    gfx.sprite_ex(ghost, 1, i * 40 - 16, 86, 0, 4)
    gfx.reset()
  end
  gfx.sprite(ghost, 2, 216, 72)
  gfx.sprite(ghost, 2, 228, 72, true)
  gfx.sprite(ghost, 2, 216, 84, false, true)
  gfx.region(ghost, 2, 4, 2, 4, 5, 228, 84)
  gfx.sprite_ex(ghost, 1, 280, 88, 0.5, 6, -3)

  local dark = gfx.image(150, 60)
  gfx.target(dark)
  gfx.clear(colors.slate)
  gfx.blend("erase")
  gfx.disc(60, 30, 24, 0)
  gfx.reset()
  gfx.layer(1)
  gfx.sprite(dark, 1, 4, 116)
  gfx.free(dark)
  gfx.layer()
  for i = 0, 11 do gfx.sprite_ex(ghost, 1, 16 + i * 26, 146, i * math.pi / 6, 2) end
  gfx.clip(240, 116, 76, 60)
  gfx.fade(colors.maroon, 0.5)
end

local function text()
  local ascii = {}
  for code = 33, 126 do ascii[#ascii + 1] = string.char(code) end
  local sample = table.concat(ascii) .. "\nAção, você, ÜBER, niño, ÉTÉ, żółć ←↑→↓♥★●▶✓"
  gfx.text(sample, 4, 2, colors.white, 1, "left", 312)
  gfx.font("small")
  gfx.text(sample, 4, 40, colors.cream, 1, "left", 312)
  gfx.font()
  local words = "Lines wrap between words, and align."
  for i, align in ipairs{"left", "center", "right"} do
    local w, h = gfx.measure(words, 1, 90)
    local x = 4 + (i - 1) * 156
    gfx.rect(x - w * (i - 1) // 2, 70, w, h, colors.slate)
    gfx.text(words, x, 70, colors.yellow, 1, align, 90)
  end
  gfx.text(12.5, 4, 110, colors.lime, 3)
  gfx.font(gfx.bitmap_font(ghost, "AB", 1))
  gfx.text("ab ba", 100, 116, colors.pink, 2)
  gfx.text("ABBA", 200, 120)
  gfx.font()
  gfx.text("Olá!", 160, 136, colors.orange, 4, "center")
end

local function maps()
  local level = gfx.tilemap("level.tmx")
  gfx.camera(-20, -10)
  gfx.parallax(level, "floor", 0.5)
  gfx.clip(0, 0, 320, 100)
  gfx.map(level, "floor", 0, 0, true, true)
  gfx.clip()
  gfx.set_tile(level, "floor", 0, 0, 0)
  gfx.map(level, 1, 0, 110)
  for _, object in ipairs(gfx.objects(level, "things")) do
    gfx.rect_outline(object.x, object.y, object.w, object.h, object.properties.color)
    gfx.text(object.name, object.x, object.y + object.h)
  end
  gfx.draw_tile(level, 2, 60, 110, true)
  local made = gfx.new_map(ghost, 8, 4)
  for i = 0, 7 do gfx.set_tile(made, 1, i, i % 4, 1, i & 1 > 0, i & 2 > 0, i & 4 > 0) end
  gfx.map(made, 1, 200, 110)
  gfx.free(made)
end

local pages = {shapes, effects, text, maps}

function draw()
  gfx.clear(colors.night)
  pages[sys.frame()]()
end

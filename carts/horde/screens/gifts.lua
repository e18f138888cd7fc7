-- Between waves, the heroes choose one gift of three.

local sound = require("view.sound")
local stack = require("screens.stack")
local ui = require("view.ui")

local DEAF_TICKS = 30 -- so that a late slash chooses nothing

local offer, accept, chosen

local gifts = {}

---@param gifts_on_offer Gift[]
---@param on_choice fun(gift: Gift)
function gifts.open(gifts_on_offer, on_choice)
  offer, accept, chosen = gifts_on_offer, on_choice, 2
  sound.play("heart")
end

---@param age integer
function gifts.update(age)
  local step = ui.any_pad(input.repeated, "right") and 1 or ui.any_pad(input.repeated, "left") and -1
  if step then
    chosen = (chosen + step - 1) % #offer + 1
    sound.play("move")
  elseif age > DEAF_TICKS and ui.any_pad(input.pressed, "a") then
    sound.play("choose")
    stack.pop()
    accept(offer[chosen])
  end
end

---@param age integer
function gifts.draw(age)
  gfx.fade(ui.INK, math.min(age / 20, 0.6))
  ui.heading("CHOOSE A GIFT", 24, ui.ACCENT)
  for i, gift in ipairs(offer) do
    local x, picked = 160 + (i - 2) * 88, i == chosen
    local y = (picked and 48 or 53) + math.max(0, 8 + i * 4 - age) ^ 2 / 2
    ui.panel(x - 40, y, 80, 92, picked and ui.GOLD or nil)
    gfx.disc(x, y + 26, 19, picked and 0x504878 or 0x383050)
    gfx.sprite_ex(ui.ICONS, gift.icon, x, y + 26, 0, 3)
    ui.text(gift.name, x, y + 50, picked and ui.GOLD or nil, "center")
    gfx.font("small")
    gfx.text(gift.text, x, y + 65, picked and 0xFFFFFF or ui.DIM, 1, "center", 68)
  end
end

return gifts

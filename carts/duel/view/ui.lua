-- Lettering, panels and colours that all screens share.

local CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.! "

local banner_font = gfx.bitmap_font(gfx.sheet("art/banner_font.png", 25, 30), CHARACTERS, -1)
local heading_font = gfx.bitmap_font(gfx.sheet("art/heading_font.png", 14, 16), CHARACTERS, -1)

local ui = {
  INK = 0x140C1C,
  WHITE = 0xFFFFFF,
  GOLD = 0xFFD038,
  YELLOW = 0xFFF060, -- comes out gold on the heading font's steel
  DIM = 0xA098C0,
  SIDES = { 0xFF8868, 0x78C0FF },
  backdrop = gfx.sheet("art/backdrop.png"),
}

---Large letters of fire, centred.
---@param text string
---@param x number
---@param y number
function ui.banner(text, x, y)
  gfx.font(banner_font)
  gfx.text(text, x, y, ui.WHITE, 1, "center")
end

---@param text string|integer
---@param x number
---@param y number
---@param color integer
---@param align string? centred if not given
function ui.heading(text, x, y, color, align)
  gfx.font(heading_font)
  gfx.text(text, x, y, color, 1, align or "center")
end

---The regular font, with a shadow.
---@param text string
---@param x number
---@param y number
---@param color integer
---@param align string? centred if not given
function ui.label(text, x, y, color, align)
  gfx.font("regular")
  gfx.text(text, x + 1, y + 1, ui.INK, 1, align or "center")
  gfx.text(text, x, y, color, 1, align or "center")
end

---@param text string
---@param x number
---@param y number
---@param color integer
---@param align string? centred if not given
function ui.small(text, x, y, color, align)
  gfx.font("small")
  gfx.text(text, x, y, color, 1, align or "center")
end

---@param x number
---@param y number
---@param w number
---@param h number
function ui.panel(x, y, w, h)
  gfx.rect(x, y, w, h, ui.INK)
  gfx.rect_outline(x + 1, y + 1, w - 2, h - 2, 0xA86C20)
end

---A line of help along the bottom of the screen.
---@param text string
function ui.footer(text)
  gfx.rect(0, 171, 320, 9, ui.INK)
  ui.small(text, 160, 171, 0xD8D0E8)
end

return ui

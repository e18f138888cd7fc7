-- Text, panels and bars.

local LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.! "
local HEADING = gfx.bitmap_font(gfx.sheet("art/heading_font.png", 14, 16), LETTERS, -1)

local ui = {
  ICONS = gfx.sheet("art/icons.png", 12, 12),
  PLAYER_COLORS = {0xF85848, 0x5098F8, 0x58D858, 0xF880D0},
  INK = 0x140C1C,
  DIM = 0x9890B8,
  ACCENT = 0x80F0C8,
  GOLD = 0xFFD848,
}

---Text with a shadow.
---@param text string|number
---@param x number
---@param y number
---@param color integer?
---@param align "left"|"center"|"right"?
---@param font "regular"|"small"?
function ui.text(text, x, y, color, align, font)
  gfx.font(font)
  gfx.text(text, x + 1, y + 1, ui.INK, 1, align)
  gfx.text(text, x, y, color, 1, align)
end

---@param text string
---@param y number
---@param color integer?
function ui.heading(text, y, color)
  gfx.font(HEADING)
  gfx.text(text, 160, y, color, 1, "center")
end

---@param x number
---@param y number
---@param w number
---@param h number
---@param edge integer?
function ui.panel(x, y, w, h, edge)
  gfx.rect(x, y, w, h, ui.INK)
  gfx.rect(x + 2, y + 2, w - 4, h - 4, 0x282040)
  gfx.rect_outline(x + 1, y + 1, w - 2, h - 2, edge or 0x585078)
end

---@param x number
---@param y number
---@param w number
---@param share number from 0 to 1
---@param color integer
function ui.bar(x, y, w, share, color)
  gfx.rect(x, y, w, 5, ui.INK)
  gfx.rect(x + 1, y + 1, w - 2, 3, 0x483858)
  gfx.rect(x + 1, y + 1, (w - 2) * share, 3, color)
  gfx.rect(x + 1, y + 1, (w - 2) * share, 1, gfx.mix(color, 0xFFFFFF, 0.5))
end

---@param best Score[]
---@param y number
---@param rank integer? the row to pick out
function ui.scores(best, y, rank)
  for place = 1, 5 do
    local entry, top = best[place], y + (place - 1) * 11
    local color = place == rank and ui.GOLD or entry and 0xFFFFFF or 0x585078
    ui.text(place .. ".", 92, top, color)
    ui.text(entry and entry.score or "-", 146, top, color, "right")
    if entry then
      ui.text(entry.won and "Victory" or "Wave " .. entry.wave, 160, top, color)
      ui.text(entry.players .. "P", 228, top, color, "right")
    end
  end
end

---@param test fun(button: string, pad: integer): boolean
---@param button string
---@return integer? the first pad that passes
function ui.any_pad(test, button)
  for pad = 1, 4 do
    if test(button, pad) then
      return pad
    end
  end
end

return ui

-- Pictures and sounds. All of them read the phase, and none drives it.

local view = {}

local INK, PANEL, TRACK, DIM, TEXT, ACCENT = 0x0B0D14, 0x151824, 0x303850, 0x9CA5BF, 0xECEEF5, 0xFFA63D
local TIERS = { VOID = 0x56B4E9, COUNTER = 0xA96CF0, MITIGATE = 0xF0E442, IMPACT = 0xFF6B57 }
local SHADOW = 0x202038
local STANDING, HURT = 1, 2
local PANEL_TOP, TRACK_LEFT, CELL, ROW = 118, 44, 9, 9

local terrace = gfx.sheet("art/terrace.png")
local sparks = gfx.sheet("art/sparks.png", 64, 64)
local sheets = {
  attacker = gfx.sheet("art/attacker.png", 160, 136),
  defender = gfx.sheet("art/defender.png", 160, 136),
  third = gfx.sheet("art/third.png", 160, 136),
}
local armour = { spark = 7, sound = audio.sound("sounds/armour.wav") }
local EFFECTS = {
  VOID = { spark = 1, sound = audio.sound("sounds/parry.wav") },
  COUNTER = armour,
  MITIGATE = armour,
  IMPACT = { spark = 13, sound = audio.sound("sounds/heavy.wav") },
}

-- The gaps between a track's 24 cells, drawn once.
local gaps = gfx.image(24 * CELL, ROW)
gfx.target(gaps)
for phase = 1, 24 do gfx.rect(phase * CELL - 1, 0, 1, ROW, PANEL) end
gfx.reset()

local struck = 0 -- the frame of the last contact

---@param contacts table[]
function view.react(contacts)
  for _, e in ipairs(contacts) do
    struck = sys.frame()
    audio.play(EFFECTS[e.outcome].sound)
  end
end

---@param text string
---@param x number
---@param y number
---@param color integer
local function badge(text, x, y, color)
  local width = gfx.measure(text) + 5
  gfx.rect(x - width // 2, y, width, 9, color)
  gfx.text(text, x + 1, y, INK, 1, "center")
end

---@param take Take
function view.stage(take)
  local age = sys.frame() - struck
  gfx.sprite(terrace, 1, 0, 0)
  for index = #take.cast, 1, -1 do
    local actor = take.cast[index]
    local frame = actor.action and actor:frame() or actor.data.damage > 0 and HURT or STANDING
    local tremor = actor.stalled and sys.frame() // 2 % 2 or 0
    local guard = actor:has("VOID") and TIERS.VOID or actor:has("MITIGATE") and TIERS.MITIGATE
    gfx.ellipse(actor.x, actor.y, 28, 4, guard or SHADOW)
    gfx.sprite(sheets[actor.name], frame, actor.x - 80 + tremor, actor.y - 132, actor.facing < 0)
  end
  gfx.font("small")
  for _, e in ipairs(take.contacts) do
    gfx.sprite(sparks, EFFECTS[e.outcome].spark + math.min(age // 3, 2), e.x - 32, e.y - 32)
    badge(e.damage > 0 and e.outcome .. " " .. e.damage or e.outcome, e.defender.x, 100, TIERS[e.outcome])
  end
end

---Each actor's action as 24 cells, with its windows and its phase.
---@param take Take
function view.phases(take)
  gfx.rect(0, PANEL_TOP, 320, 180 - PANEL_TOP, PANEL)
  gfx.font("small")
  for index, actor in ipairs(take.cast) do
    local y, phase = PANEL_TOP + 3 + (index - 1) * ROW, actor.phase
    gfx.text(actor.name, 6, y - 1, phase and TEXT or DIM)
    gfx.rect(TRACK_LEFT, y, 24 * CELL, 7, TRACK)
    for _, window in ipairs(take.windows[actor.name]) do
      -- An attack takes the top half of its cells and armour the bottom, so that both show.
      local top, height = window.property == "MITIGATE" and 4 or 0, window.property == "IMPACT" and 4 or 7
      gfx.rect(TRACK_LEFT + window.first * CELL, y + top, (window.last - window.first + 1) * CELL, height - top,
        TIERS[window.property] or DIM)
    end
    gfx.sprite(gaps, 1, TRACK_LEFT, y)
    if phase then
      local color = actor.stalled and ACCENT or TEXT
      gfx.rect_outline(TRACK_LEFT + phase * CELL - 1, y - 1, CELL + 1, 9, TEXT)
      gfx.text(actor.stalled and phase .. ", stall " .. actor.stall_left or "phase " .. phase, 265, y - 1, color)
    end
  end
end

---@param lessons Lesson[]
---@param number integer the open one
---@param caption string
---@param dodge integer
---@param playing boolean
function view.words(lessons, number, caption, dodge, playing)
  gfx.font("small")
  gfx.rect(0, 0, 320, 9, INK)
  for index, lesson in ipairs(lessons) do
    local x = index * 106 - 52
    if index == number then gfx.rect(x - 54, 0, 108, 9, ACCENT) end
    gfx.text(index .. ". " .. lesson.title, x, 0, index == number and INK or DIM, 1, "center")
  end
  gfx.rect(0, 171, 320, 9, INK)
  gfx.text(("← → step     ↑ ↓ dodge at phase %d     A (Z) %s     B (X) next lesson"):format(dodge,
    playing and "pause" or "play"), 160, 171, DIM, 1, "center")
  gfx.font("regular")
  gfx.text(caption, 160, caption:find("\n") and 148 or 153, TEXT, 1, "center")
end

return view

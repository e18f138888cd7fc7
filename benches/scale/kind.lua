-- One kind of creature. Each copy of this file has its own number in place of the first.

local kind = {}

local SPEED = 0.5
local sheet, cry

function kind.load()
  sheet, cry = gfx.sheet("art/sheet_1.png", 48, 48), audio.sound("sounds/cry_1.wav")
end

---@param world world
---@param side integer
---@return table
function kind.spawn(world, side)
  local creature = {kind = kind, health = 5, heading = {x = 1, y = 0}, x = math.random(side), y = math.random(side)}
  creature.actor = world:spawn({hurtbox = {-8, -8, 16, 16}, idle = "STAND_1", data = creature})
  return creature
end

---@param creature table
local function turn(creature)
  local angle = math.random() * 2 * math.pi + input.axis(2)
  creature.heading = {x = math.cos(angle), y = math.sin(angle)}
  creature.actor.facing = creature.heading.x < 0 and -1 or 1
end

---@param creature table
---@param side integer
local function walk(creature, side)
  creature.x = (creature.x + creature.heading.x * SPEED) % side
  creature.y = (creature.y + creature.heading.y * SPEED) % side
  creature.actor.x, creature.actor.y = creature.x, creature.y
end

---@param creature table
---@param index integer
---@param side integer
function kind.think(creature, index, side)
  if sys.every(20, index) then turn(creature) end
  if sys.every(90, index) then creature.actor:perform("STRIKE_1") end
  if creature.actor.free then walk(creature, side) end
end

---@param creature table
---@param damage integer
function kind.suffer(creature, damage)
  creature.health = creature.health - damage
  if creature.health <= 0 then
    creature.health = 5
    audio.play(cry)
  end
end

---@param creature table
function kind.draw(creature)
  gfx.sprite(sheet, creature.actor:frame(1, gfx.frames(sheet)), creature.x - 24, creature.y - 24)
  gfx.rect(creature.x - 5, creature.y - 14, 2 * creature.health, 1, 0xFF4040)
end

return kind

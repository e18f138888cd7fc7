-- Effects and music. However many things happen in a frame, each sound plays once.

local SOUNDS = {
  swing = audio.synth("whoosh", {length = 0.13, volume = 0.25}),
  whirl = audio.synth("whoosh", {length = 0.28, volume = 0.35}),
  roll = audio.synth("land", {volume = 0.25}),
  hack = audio.synth("whoosh", {length = 0.1, volume = 0.1}),
  swoop = audio.synth({wave = "triangle", frequency = 2600, to = 1500, length = 0.12, repeats = 2, volume = 0.08}),
  cast = audio.synth({wave = "sine", frequency = 300, to = 900, length = 0.25, fm = 2, ratio = 1.5, volume = 0.16}),
  smash = audio.synth("slam"),
  blaze = audio.synth("explosion", {length = 0.7}),
  roar = audio.synth({
    wave = "saw", frequency = 120, to = 55, length = 0.9, attack = 0.08, vibrato = 2, vibrato_rate = 24, noise = 0.3,
    drive = 6, lowpass = 1200, volume = 0.45,
  }),
  hit = audio.synth("hit", {volume = 0.3}),
  clang = audio.synth("clang", {length = 0.18, volume = 0.2}),
  slain = audio.synth("punch", {volume = 0.35}),
  triumph = audio.synth("explosion", {length = 1.6}),
  hurt = audio.synth("hurt"),
  fall = audio.synth({wave = "pulse", frequency = 500, to = 60, length = 0.9, volume = 0.35}),
  ember = audio.synth("blip", {frequency = 1400, length = 0.05, volume = 0.1}),
  heart = audio.synth("powerup", {volume = 0.25}),
  move = audio.synth("blip", {volume = 0.2}),
  choose = audio.synth("select", {volume = 0.3}),
}

local TUNES = {}
for _, name in ipairs{"title", "battle", "boss"} do
  TUNES[name] = audio.sound("music/" .. name .. ".tune")
end

local played_in = {}

local sound = {}

---@param name string
---@param pan number?
function sound.play(name, pan)
  if SOUNDS[name] and played_in[name] ~= sys.frame() then
    played_in[name] = sys.frame()
    audio.play(SOUNDS[name], {pan = pan, pitch = pan and 0.94 + sys.frame() % 7 / 50})
  end
end

---@param name "title"|"battle"|"boss"
function sound.music(name)
  audio.music(TUNES[name], {fade = 0.6, volume = 0.7})
end

return sound

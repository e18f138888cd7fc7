-- Every sound, by name.

local sound = {}

local effects = {
  swish = audio.synth({ noise = 1, highpass = 900, lowpass = 7000, lowpass_to = 1800, attack = 0.015, length = 0.1,
    volume = 0.22 }),
  swing = audio.synth({ noise = 1, highpass = 300, lowpass = 4000, lowpass_to = 600, attack = 0.03, length = 0.22,
    volume = 0.32 }),
  roll = audio.synth({ noise = 1, lowpass = 500, lowpass_to = 1600, attack = 0.08, length = 0.3, volume = 0.25 }),
  fire = audio.synth({ wave = "saw", frequency = 110, to = 330, noise = 0.75, lowpass = 5000, lowpass_to = 700,
    attack = 0.02, length = 0.45, drive = 4, volume = 0.35 }),
  rumble = audio.synth("explosion", { length = 0.6, volume = 0.45 }),
  jump = audio.synth({ wave = "triangle", frequency = 130, to = 300, noise = 0.5, lowpass = 1800, length = 0.1,
    volume = 0.2 }),
  land = audio.synth("land", { volume = 0.22 }),
  move = audio.synth("blip", { volume = 0.25 }),
  accept = audio.synth("select", { volume = 0.3 }),
  back = audio.synth("back", { volume = 0.3 }),
  round = audio.tune("tempo 200\ntrack drums lowtom:8 lowtom lowtom+kick!:4"),
  won = audio.tune("tempo 170\ntrack brass d4+a4:8t d4+a4 d4+a4 f4+c5:4 g4+d5:2"),
  fight = audio.sound("sounds/gong.wav"),
}
for _, name in ipairs({ "light", "heavy", "block", "armour", "parry", "fall", "knockout" }) do
  effects[name] = audio.sound("sounds/" .. name .. ".wav")
end

local tunes = {}
for _, name in ipairs({ "title", "dusk", "night", "victory" }) do
  tunes[name] = audio.sound("music/" .. name .. ".tune")
end

---@param name string
---@param pan number? -1 to 1
function sound.play(name, pan)
  audio.play(effects[name], { pan = pan, volume = 0.55 })
end

---@param name string
function sound.music(name)
  audio.music(tunes[name], { fade = 0.3, volume = 0.5 })
end

return sound

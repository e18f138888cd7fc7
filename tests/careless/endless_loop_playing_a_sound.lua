-- expect: fault
-- A sound cannot end within the frame that waits for it.
local coin = audio.synth("coin")
function update()
  while audio.playing(audio.play(coin)) do end
end

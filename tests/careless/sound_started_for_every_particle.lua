-- expect: runs
function update()
  for _ = 1, 1000 do audio.play(audio.synth("coin")) end
end

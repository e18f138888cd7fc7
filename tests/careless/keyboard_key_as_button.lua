-- expect: fault
function update()
  if input.pressed("z") then print("jump") end
end

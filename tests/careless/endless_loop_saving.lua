-- expect: fault
function update()
  repeat save.write(1, { score = 10 }) until save.read(2)
end

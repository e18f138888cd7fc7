-- expect: runs
-- 200 MB a frame, none of it kept.
function update()
  for i = 1, 200 do local _ = string.rep("x", 1000000 + i) end
end

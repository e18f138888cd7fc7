-- expect: fault
local sparks = { { x = 0 } }
function update()
  for _, spark in ipairs(sparks) do sparks[#sparks + 1] = { x = spark.x + 1 } end
end

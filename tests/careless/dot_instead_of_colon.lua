-- expect: fault
local world = pcam.world()
function update() world.step() end

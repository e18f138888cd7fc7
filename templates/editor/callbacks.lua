
--- Yours to define: runs once, after the top level of main.lua.
function init() end

--- Yours to define: runs every frame, 60 times a second.
function update() end

--- Yours to define: runs every frame after `update`. The screen starts black.
function draw() end

--- Yours to define: runs after each reload under `prometeu dev`.
function reloaded() end

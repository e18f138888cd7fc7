-- expect: fault
function update() coroutine.yield() end

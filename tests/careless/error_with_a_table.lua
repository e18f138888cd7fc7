-- expect: fault
function update() error({ code = 42 }) end

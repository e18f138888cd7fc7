-- Two lines
return [[
Olá,
verão]]

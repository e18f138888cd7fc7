-- Só um teste
test.equal(words, "Olá,\nverão") -- luacheck: ignore 113

-- Só um teste
test.equal(words, "Olá,\nverão")

-- From the title to the first blow, as it looks.

test.advance(40)
test.screenshot("title")

test.press("start")
test.advance(20)
test.screenshot("select")

test.press("start")
test.hold("right")
test.hold("left", 2)
test.advance(115)
test.release(1)
test.release(2)
test.press("b")
test.advance(20)
test.screenshot("blow")

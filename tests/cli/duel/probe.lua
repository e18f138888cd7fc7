-- Plays the real game, and prints each screen as it opens and each action as it begins.

require("game")

local Fighter = require("fight.fighter")
local screens = require("screens.screens")

local open, began = screens.open, Fighter.began

function screens.open(name, ...)
  print(("%d screen %s"):format(sys.frame(), name))
  open(name, ...)
end

function Fighter:began(action)
  print(("%d p%d %s"):format(sys.frame(), self.side, action))
  began(self, action)
end

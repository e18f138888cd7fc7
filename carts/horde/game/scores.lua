-- The best games, kept on the memory card.

---@class Score
---@field score integer
---@field wave integer
---@field players integer
---@field won boolean

local SLOT, KEPT = 1, 5

local scores = {}

---@return Score[] the best first
function scores.read()
  return save.read(SLOT) or {}
end

---@param entry Score
---@return Score[] best
---@return integer? rank of the entry, if it is among them
function scores.add(entry)
  local best, rank = scores.read(), 1
  while best[rank] and best[rank].score >= entry.score do
    rank = rank + 1
  end
  if rank > KEPT or entry.score == 0 then
    return best
  end
  table.insert(best, rank, entry)
  best[KEPT + 1] = nil
  save.write(SLOT, best)
  return best, rank
end

return scores

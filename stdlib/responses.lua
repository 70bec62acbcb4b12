--- Response windows: moments at which players act out of turn. Ask with `may`, even a player who
--- cannot respond, so that nobody learns what they hold.
local responses = {}

--- Asks the other players in turn order until one responds. Returns that player and the response.
--- ```lua
--- local blocker, card = responses.first(player, function(other)
---   return other:may("block", hand[other], rules.blocks)
--- end)
--- ```
---@generic T
---@param player Player Whose move it is. They are not asked.
---@param ask fun(other: Player): T? Gives nil or false for no response.
---@return Player? responder
---@return T? response
function responses.first(player, ask)
  local other, last = player:next(), player:previous()
  while other ~= player do
    local response = ask(other)
    if response then return other, response end
    if other == last then return end
    other = other:next()
  end
end

return responses

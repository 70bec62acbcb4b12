local helpers = {}

--- Seats cards in a row, with a player's token on the red ones, without playing a turn.
function helpers.seat(t, row, player, ...)
  for _, name in ipairs { ... } do
    local card = t:put(row, name)
    if card.colour == "red" then t:mark("token", card, t:find(player)) end
  end
end

--- Has seat 1 seat a black card in a row that nobody controls, and then draw these cards.
function helpers.draw(t, ...)
  t:go_to { seat = "P1" }
  t:fill("P1.hand", "ace of clubs")
  t:stack("deck", ...)
  t:choose("seat ace of clubs, groom6")
end

return helpers

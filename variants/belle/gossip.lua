local variant = require("variant")
variant.about { of = "belle", summary = "A new Belle: a guest scores for each neighbour who shares a symbol." }

local game = require("game")
local list = require("list")
local params = game.params {
  gossip_points = { default = 1, min = 0, max = 10, doc = "Points for each neighbour who shares a symbol." },
}

variant.add_cards("belles.csv", {
  { id = "gossip", name = "The Gossip", text = "rewards each neighbour who shares a symbol.", insists = true },
})
variant.set { belle = "gossip" }

local symbols = { "flirt", "eat", "dance", "snub" }

--- As you seat a guest, score `gossip_points` for each orthogonal neighbour who shares a symbol with them.
variant.wrap("seating_points", function(base, guest, space)
  if game.rules.belle().id ~= "gossip" then return base(guest, space) end
  local listeners = list.count(space:occupants_around(), function(neighbour)
    return list.any(symbols, function(symbol) return guest[symbol] and neighbour[symbol] end)
  end)
  return base(guest, space) + listeners * params.gossip_points
end)

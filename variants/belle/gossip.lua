local variant = require("variant")
variant.about { of = "belle", summary = "A new Belle: a guest scores for each neighbour who shares a symbol." }

local list = require("list")
local params = require("game").params {
  gossip_points = { default = 1, min = 0, max = 10, doc = "Points for each neighbour who shares a symbol." },
}

local belle = { name = "The Gossip", text = "rewards each neighbour who shares a symbol." }
local symbols = { "flirt", "eat", "dance", "snub" }

--- The Gossip is the Belle, whoever `belle` names. She has no card, and favours no symbol.
variant.replace("belle", function() return belle end)

--- As you seat a guest, score `gossip_points` for each orthogonal neighbour who shares a symbol with them.
variant.wrap("seating_points", function(base, guest, space)
  local listeners = list.count(space:occupants_around(), function(neighbour)
    return list.any(symbols, function(symbol) return guest[symbol] and neighbour[symbol] end)
  end)
  return base(guest, space) + listeners * params.gossip_points
end)

local helpers = {}

--- A game in its first round, with these assets in dispute and nothing in either hand.
function helpers.dispute(assets, options)
  local t = scenario(options or {})
  t.disputed:move_all(t.assets)
  t.assets:shuffle()
  t:fill("disputed", unpack(assets))
  for _, player in ipairs(t.players) do t.hand[player]:move_all(t.ploys, "bottom") end
  return t
end

--- Lays ploys on a player's side of an asset, without playing a turn.
function helpers.bid(t, player, asset, ...)
  for _, name in ipairs { ... } do
    local ploy = t.ploys:find("name", name)
    t:put(player .. ".played", ploy)
    t:mark("target", ploy, t:find(asset))
  end
end

--- Has a player play a ploy, which is put in their hand first.
function helpers.play(t, player, ploy, asset)
  t:go_to { seat = player }
  t:put(player .. ".hand", t.ploys:find("name", ploy))
  t:choose(("play %s, %s"):format(ploy, asset))
end

--- Has seat 1 claim the only disputed asset.
function helpers.claim(t, asset)
  helpers.play(t, "P1", "Private Eye", asset)
end

--- The score of a player who holds just these assets.
function helpers.score_of(assets, options)
  local t = scenario(options or {})
  t:fill("P1.claimed", unpack(assets))
  return t:score("P1")
end

return helpers

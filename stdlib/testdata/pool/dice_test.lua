local function rolled(...)
  local t = scenario {}
  t:dice("pool_die", ...)
  t:play()
  return t
end

it("counts the dice that were rolled", function()
  local pool = rolled(5, 1, 5).pool
  expect({ pool:count(5), pool:count(2), pool:size(), pool:sum() }):is { 2, 0, 3, 11 }
  expect(pool:list()):is { 1, 5, 5 }
  expect(pool:distinct()):is { 1, 5 }
end)

it("rolls some again", function()
  local t = rolled(5, 1, 2, 5)
  t:choose("reroll 1", "pass")
  expect(t.pool:list()):is { 2, 5, 5 }
end)

it("adds, spends and clears dice", function()
  local pool = rolled(5, 1, 5).pool
  pool:add(2, 2)
  pool:spend(5)
  expect(pool:list()):is { 1, 2, 2, 5 }
  pool:clear()
  expect(pool:size()):is(0)
end)

it("refuses a face that no die has, and a die that is not there", function()
  local pool = rolled(5, 1, 5).pool
  expect(function() pool:count("5") end):fails("no die of pool has the face")
  expect(function() pool:spend(1, 2) end):fails("too few dice that show 1")
  expect(pool:count(1)):is(1)
end)

local function played(spaces, options)
  local t = scenario(options or {})
  for space in spaces:gmatch("%S+") do t:choose("drop " .. space) end
  return t
end

it("drops a disc to the lowest vacant space of one of seven columns, in plain sight", function()
  local t = played("d1 d2")
  expect(t):holds("d1", "P1"):holds("d2", "P2"):turn("P1")
  expect(t):offers_only("a1", "b1", "c1", "d3", "e1", "f1", "g1")
  expect(t:picture("P2")):has(".   P1  .")
end)

it("closes a column that holds six", function()
  expect(played("a1 a2 a3 a4 a5 a6")):does_not_offer("drop a7"):offers_only("b1", "c1", "d1", "e1", "f1", "g1")
end)

for line, moves in pairs {
  row = "a1 a2 b1 b2 d1 d2 c1",
  column = "a1 b1 a2 b2 a3 b3 a4",
  ["rising diagonal"] = "a1 b1 b2 c1 c2 d1 c3 d2 d3 g1 d4",
  ["falling diagonal"] = "g1 f1 f2 e1 e2 d1 e3 d2 d3 a1 d4",
} do
  it("is won by four in a " .. line, function()
    expect(played(moves)):ending("line"):winners("P1"):score("P1", 1):score("P2", 0)
  end)
end

it("can be won by seat 2, with a line longer than four", function()
  expect(played("g1 a1 a2 b1 b2 d1 d2 e1 g2 c1")):ending("line"):winners("P2")
end)

it("is shared when the board fills with no line", function()
  expect(played("a1 b1 c1 a2 b2 c2", { set = { columns = 3, rows = 2 } })):ending("board_full"):winners("P1", "P2")
end)

it("is won by a line that fills the board", function()
  expect(played("a1 c1 b1", { set = { columns = 3, rows = 1, line = 2 } })):ending("line"):winners("P1")
end)

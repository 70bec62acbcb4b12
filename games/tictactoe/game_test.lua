local function played(spaces, options)
  local t = scenario(options or {})
  for space in spaces:gmatch("%S+") do t:choose("mark " .. space) end
  return t
end

it("takes turns to mark a vacant space of nine, in plain sight", function()
  local t = played("b2")
  expect(t):holds("b2", "P1"):turn("P2"):does_not_offer("mark b2")
  expect(#t:options()):is(8)
  expect(t:picture("P2")):has(".   P1  .")
end)

for line, moves in pairs { row = "a1 a2 b1 b2 c1", column = "a1 b1 a2 b2 a3", diagonal = "a3 a2 b2 a1 c1" } do
  it("is won by a " .. line, function()
    expect(played(moves)):ending("line"):winners("P1"):score("P1", 1):score("P2", 0)
  end)
end

it("can be won by seat 2", function()
  expect(played("a2 a1 b1 b2 c2 c3")):ending("line"):winners("P2")
end)

it("is shared when the board fills with no line", function()
  expect(played("a1 b2 c3 b1 b3 a3 c1 c2 a2")):ending("board_full"):winners("P1", "P2")
end)

it("is won by a line that fills the board", function()
  expect(played("a1 b1 c1 a2 c2 a3 b2 b3 c3")):ending("line"):winners("P1")
end)

it("follows the params for the board and the line", function()
  local t = played("a1 a2 b1 b2 c1 c2", { set = { size = 4, line = 4 } })
  expect(t):ending(nil)
  t:choose("mark d1")
  expect(t):winners("P1")
end)

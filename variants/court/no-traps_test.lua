--- The faces of the court after setup, by rows from the bottom, when the first deal is in this order.
local function dealt(faces)
  local t, cards = scenario { setup = "later" }, {}
  local suits = { J = { "clubs", "diamonds", "hearts", "spades" } }
  suits.Q, suits.K = { unpack(suits.J) }, { unpack(suits.J) }
  for letter in faces:gmatch("%u") do
    table.insert(cards, ({ J = "jack", Q = "queen", K = "king" })[letter] .. " of " .. table.remove(suits[letter]))
  end
  t:stack("faces", unpack(cards))
  t:play()
  local rows = { "", "", "" }
  for _, space in ipairs(t.court.spaces) do
    rows[space.y] = rows[space.y] .. space:occupant().short:sub(1, 1)
  end
  return table.concat(rows, " ")
end

it("keeps a court with no trap, even with a column of queens or a row of jacks", function()
  expect(dealt("JQKK JQKK QQJJ")):is("JQKK JQKK QQJJ")
  expect(dealt("JJJJ QQQK QKKK")):is("JJJJ QQQK QKKK")
end)

it("deals again after a column of jacks", function()
  expect(dealt("QKKJ QQKJ QKJJ")):is_not("QKKJ QQKJ QKJJ")
end)

it("deals again after a row of queens", function()
  expect(dealt("JJKK KKJJ QQQQ")):lacks("QQQQ")
end)

it("deals as often as it takes", function()
  for seed = 1, 30 do
    local t = scenario { seed = seed, set = { columns = 6 } }
    for x = 1, 6 do
      expect({ t.court:space(x, 1):occupant().face, t.court:space(x, 2):occupant().face }):is_not({ "jack", "jack" })
    end
  end
end)

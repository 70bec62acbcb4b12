it("fills a row to 21 and no further", function()
  local t = scenario {}
  t:fill("P1.hand", "ace of hearts", "2 of hearts")
  t:put("bride1", "king of spades", "queen of spades")
  expect(t):offers("seat ace of hearts, bride1"):does_not_offer("seat 2 of hearts, bride1")
end)

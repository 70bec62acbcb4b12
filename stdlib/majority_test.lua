local majority = require("majority")

local function length(word) return #word end

describe("majority.leader", function()
  it("is the one strongest candidate, wherever they stand", function()
    expect(majority.leader({ "ccc", "a", "bb" }, length)):is("ccc")
    expect(majority.leader({ "aa", "bb", "ccc" }, length)):is("ccc")
    expect(majority.leader({ "ccc", "a", "b" }, length)):is("ccc")
  end)

  it("is nobody when the strongest tie, or there is no candidate", function()
    expect(majority.leader({ "aa", "b", "cc" }, length)):is(nil)
    expect(majority.leader({ "aa", "bb", "cc" }, length)):is(nil)
    expect(majority.leader({}, length)):is(nil)
  end)

  it("passes further arguments on, and allows strengths below 0", function()
    expect(majority.leader({ "aa", "b" }, function(word, sign) return sign * #word end, -1)):is("b")
  end)
end)

describe("majority.places", function()
  it("ranks the candidates, with those who tie in one place and in order", function()
    expect(majority.places({ "a", "ccc", "bb", "d", "eee" }, length)):is({ { "ccc", "eee" }, { "bb" }, { "a", "d" } })
  end)

  it("has no place for no candidate", function()
    expect(majority.places({}, length)):is({})
  end)
end)

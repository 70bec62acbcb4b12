local function f() table.sort({ 1, 2 }, f) end
f()
-- stopped by: --max-depth

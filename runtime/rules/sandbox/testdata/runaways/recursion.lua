local function f() return 1 + f() end
f()
-- stopped by: --max-depth

local function f() return f() end
f()
-- stopped by: --max-steps

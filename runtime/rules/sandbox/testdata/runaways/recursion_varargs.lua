local function f(...) return f(1, ...) end
f()
-- stopped by: --max-depth

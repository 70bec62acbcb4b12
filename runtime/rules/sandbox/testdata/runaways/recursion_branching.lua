local function f(n) return n > 0 and (f(n - 1) or f(n - 1)) end
f(100)
-- stopped by: --max-steps

for _ = 1, math.huge do end
-- stopped by: --max-steps

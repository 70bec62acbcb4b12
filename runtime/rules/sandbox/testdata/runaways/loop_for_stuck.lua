for _ = 1e17, 1e17 do end
-- stopped by: --max-steps

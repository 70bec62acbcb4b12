while true do end
-- stopped by: --max-steps

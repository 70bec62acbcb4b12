while true do print(1 / 3) end
-- stopped by: --max-steps

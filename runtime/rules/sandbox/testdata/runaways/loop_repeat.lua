repeat until false
-- stopped by: --max-steps

local t = {}
while true do t[#t + 1] = {} end
-- stopped by: --max-steps

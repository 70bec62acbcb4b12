local s = ("x"):rep(1e6)
while true do s = s:upper() end
-- stopped by: --max-steps

local t, n = {}, 0
while true do n = n + 1 t[-n] = true t[next(t)] = nil end
-- stopped by: --max-steps

while true do
  local t = { [1e6] = 1 }
  t[6e7] = 1
end
-- stopped by: --max-steps

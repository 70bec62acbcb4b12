local n = 0
while true do
  for _ = 1, 20 do n = n % 7 + n ^ 0.3 + #tostring(n) end
end
-- stopped by: --max-steps

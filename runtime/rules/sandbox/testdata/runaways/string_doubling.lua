local s = "x"
while true do s = s .. s end
-- stopped by: --max-string-bytes

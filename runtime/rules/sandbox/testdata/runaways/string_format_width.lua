print(("%999999999d"):format(1))
-- stopped by: limit of 99

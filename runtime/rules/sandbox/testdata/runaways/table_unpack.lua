print(unpack({}, 1, 1e9))
-- stopped by: limit of 8000

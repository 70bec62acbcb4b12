print((("x"):rep(1e5):gsub(".", ("y"):rep(1e5))))
-- stopped by: --max-string-bytes

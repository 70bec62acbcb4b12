print(("x"):rep(1e12))
-- stopped by: --max-string-bytes

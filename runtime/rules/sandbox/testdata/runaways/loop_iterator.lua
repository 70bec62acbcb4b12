for _ in function() return 1 end do end
-- stopped by: --max-steps

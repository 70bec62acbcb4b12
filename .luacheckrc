std = "lua51"
max_line_length = 120
exclude_files = { "**/testdata/**" }

files["**/*_test.lua"] = { read_globals = { "describe", "it", "expect", "scenario", "simulate" } }
files["**/helpers.lua"] = files["**/*_test.lua"]

-- Annotation files declare functions and give them no bodies.
files["stdlib/types"] = { unused_args = false, ignore = { "241" } }
files["stdlib/types/test.lua"] = { allow_defined_top = true, ignore = { "131" } }

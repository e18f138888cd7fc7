-- What a cart finds, and what it may define.
stds.prometeu = {
  read_globals = { "gfx", "audio", "input", "pcam", "save", "sys" },
  globals = { "init", "update", "draw", "reloaded" },
}

std = "lua54+prometeu"
max_line_length = 120
exclude_files = { "target" }

-- A cart's tests also see its file-level locals.
files["carts/*/tests"] = { ignore = { "111", "112", "113" } }
files["templates/*/tests"] = files["carts/*/tests"]

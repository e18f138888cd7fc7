-- What a cart finds, and what it may define.
stds.prometeu = {
  read_globals = { "gfx", "audio", "input", "pcam", "save", "sys" },
  globals = { "init", "update", "draw", "reloaded" },
}

std = "lua54+prometeu"
max_line_length = 120
exclude_files = { "target" }

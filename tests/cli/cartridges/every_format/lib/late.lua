-- Compiled in a frame, which pays for it
return "late"

"""Every stated limit. A test keeps the table in docs/limits.md equal to these."""

ACTORS = 250
HIT_POINTS = 99_999
DICE = 1_000
DIE_SIDES = 10_000
DICE_TEXT = 300
DICE_DEPTH = 20
NAME = 60
FILE_BYTES = 1_000_000

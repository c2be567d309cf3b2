"""The stated limits on input. Each is far above real use; docs/limits.md lists them."""

FILE_BYTES = 32_000_000
LINE_CHARACTERS = 100_000
INPUT_LINE_BYTES = 1_000_000
QUESTION_CHARACTERS = 2_000
SHEET_BYTES = 1_000_000
SHEET_LINES = 2_000
SHEET_COLUMNS = 200
BRACKETS = 40
DEPTH = 100
BOUND = 1_000_000_000
LIST_LENGTH = 1_000
PLAYERS = 100
# JavaScript counts exactly up to here.
NUMBER = 2**53 - 1
# Operations in one expression with its loops unrolled, and in all constants of a game together.
UNROLLED = 1_000_000
CONSTANT_STEPS = 5_000_000
# Operations in one expression once `let` names and tables are written out.
WRITTEN = 50_000
PROBLEMS = 200
VARIANTS = 50

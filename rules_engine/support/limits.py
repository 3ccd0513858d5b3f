"""The stated limits, each documented in docs/performance.md."""

from typing import Final

MAX_CELLS: Final = 4_000_000
MAX_TILES: Final = 255  # a cell is one byte, and 0 is empty
MAX_LAYERS: Final = 8
MAX_LAYER_VALUE: Final = 9  # one digit in text
MAX_PLAYERS: Final = 16
MAX_TURNS_IN_A_ROW: Final = 100
MAX_STEPS: Final = 100_000
MAX_MOVES: Final = 2_000_000  # that a move part lists
MAX_RECORDS: Final = 2_000_000  # events and matched cells kept for one turn
MAX_RULESET_BYTES: Final = 1_000_000
MAX_RULESET_VALUES: Final = 200_000  # counted after YAML aliases are expanded
MAX_FILE_BYTES: Final = 100_000_000  # a board or a saved game
MAX_NESTING: Final = 32
MAX_FORMULA_LENGTH: Final = 2_000
MAX_FORMULA_DEPTH: Final = 100
MAX_BUDGET: Final = 100_000  # moves of a level
MAX_GOALS: Final = 16
MAX_FRAMES = 60 * 60 * 60 * 24  # of a live game that is saved: a day

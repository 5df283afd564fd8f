"""How big a night may grow. The limits on names, seats and tricks are in `rules`."""

MAX_CREW = 200
COLOURS = 12
MAX_ROUNDS = 1_000
MAX_EVENTS = 25_000
MAX_DRINKS = 99
MAX_DRINK_LIMIT = 999
MAX_RULE_TEXT = 280
MAX_MADE_RULES = 500
MAX_PHONES = 1_000
MAX_FILE_BYTES = 25 << 20  # An imported file.
MAX_NIGHT_BYTES = 24 << 20  # The rest is for undoing and ending.
BUSY_TABLES = 1_024  # What is worked out for a table is kept for this many, which is more than one process can serve.

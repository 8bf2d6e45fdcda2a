"""How large a file may be, so that no import ties up the server."""

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
TOO_LARGE = f"The file is larger than {MAX_MEGABYTES} MB. Split it into smaller files."
MAX_ROWS = 5_000
TOO_MANY_ROWS = f"The file has more than {MAX_ROWS:,} rows. Split it into smaller files."
MAX_COLUMNS = 250
MAX_DEPTH = 40
MAX_SHEETS = 100
# Empty cells take no room in a workbook, but walking past them takes time.
MAX_CELLS_WALKED = 5_000_000
# Features and truths, which a few bytes each can describe.
MAX_LIST_LENGTH = 200

"""How large a file may be, so that no import ties up the server."""

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
TOO_LARGE = f"The file is larger than {MAX_MEGABYTES} MB. Split it into smaller files."
# A book's pictures make it large, and are never loaded.
MAX_PDF_MEGABYTES = 200
MAX_PDF_BYTES = MAX_PDF_MEGABYTES * 1024 * 1024
PDF_TOO_LARGE = f"The PDF is larger than {MAX_PDF_MEGABYTES} MB. Print the pages that you need to a new PDF."
MAX_PAGES = 1_000
MAX_ROWS = 5_000
TOO_MANY_ROWS = f"The file has more than {MAX_ROWS:,} rows. Split it into smaller files."
MAX_COLUMNS = 250
MAX_DEPTH = 40
MAX_SHEETS = 100
# Empty cells take no room in a workbook, but walking past them takes time.
MAX_CELLS_WALKED = 5_000_000
# Features and truths, which a few bytes each can describe.
MAX_LIST_LENGTH = 200

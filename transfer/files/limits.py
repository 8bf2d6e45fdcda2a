"""How much a campaign's file may hold. Export keeps within what restore accepts."""

MEGABYTE = 1024 * 1024
MOST_MEGABYTES = 500
MOST_ENTRIES = 500_000

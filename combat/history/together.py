"""Many small queries in one trip to the database."""

from collections.abc import Sequence
from typing import Any

from django.db import connection

# SQLite takes 500.
MOST_A_TRIP = 100


def fetch(queries: Sequence[tuple[str, Sequence[Any]]]) -> list[list[tuple[Any, ...]]]:
    """The rows of each SELECT, in no order. They must all have the same columns.

    Not one join against a list of values, for which PostgreSQL would read a long log from end to end.
    """
    found: list[list[tuple[Any, ...]]] = [[] for _ in queries]
    for start in range(0, len(queries), MOST_A_TRIP):
        some = queries[start : start + MOST_A_TRIP]
        selects = (sql.replace("SELECT", f"SELECT {at},", 1) for at, (sql, _) in enumerate(some, start))
        with connection.cursor() as cursor:
            cursor.execute(" UNION ALL ".join(selects), [value for _, values in some for value in values])
            for row in cursor.fetchall():
                found[row[0]].append(row[1:])
    return found

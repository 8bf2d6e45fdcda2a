"""Reaching into a Foundry document, whose shape differs between versions."""

from transfer.reading import cells
from transfer.reading.results import UnusableRow


def dig(node: object, path: str) -> object:
    for name in path.split("."):
        node = node.get(name) if isinstance(node, dict) else None
    return node


def each(node: object, path: str) -> list[object]:
    """Collections are lists in some versions and objects keyed by id in others."""
    found = dig(node, path)
    if isinstance(found, dict):
        return list(found.values())
    return found if isinstance(found, list) else []


def keyed(node: object, path: str) -> list[tuple[str, object]]:
    found = dig(node, path)
    return list(found.items()) if isinstance(found, dict) else []


def count(node: object, path: str) -> int:
    found = dig(node, path)
    try:
        return cells.signed_number(found) or 0
    except UnusableRow as fix:
        raise UnusableRow(f"{path} is “{cells.excerpt(found)}”. {fix}") from None

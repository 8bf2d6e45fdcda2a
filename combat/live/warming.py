"""Work that the first hit would otherwise do, done when a rulebook's first table opens."""

from functools import cache

from msgspec.json import Decoder

from combat.rules.rulebook import Rulebook
from combat.screens.templating import folders, jinja


@cache
def warm(book: Rulebook) -> None:
    """Panels are left until they are opened: no hit draws one."""
    for path in jinja().list_templates(["html"]):
        folder, inner, *_ = path.split("/") * 2
        if folder in folders(book) and inner not in ("gm", "panels"):
            jinja().get_template(path)
    for command in book.commands.values():
        Decoder(command.arguments)

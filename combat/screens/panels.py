"""Finding a panel: a template in a `panels` folder, or for the GM also in `gm`.

One about a record stands in a subfolder named for what the viewer sees it as: hero, foe, or its kind.
"""

from functools import cache

from combat.rules.records import Character, Record
from combat.rules.rulebook import Rulebook
from combat.rules.table import kind_of
from combat.screens.templating import folders, jinja
from combat.screens.visibility import Glimpse


def _subfolder(about: Record | Glimpse | None) -> str:
    if isinstance(about, Character | Glimpse):
        return "/foe" if about.foe else "/hero"
    return f"/{kind_of(about.key)}" if about else ""


@cache
def _in_folders(book: Rulebook, gm: bool, subfolder: str) -> dict[str, str]:
    paths = [path.removesuffix(".html").partition("/") for path in jinja().list_templates(["html"])]
    names = sorted(name for folder, _, name in paths if folder in folders(book))
    return {
        name.rpartition("/")[2]: name
        for audience in (("panels", "gm") if gm else ("panels",))
        for name in names
        if name.rpartition("/")[0] == audience + subfolder
    }


def available(book: Rulebook, *, gm: bool, about: Record | Glimpse | None = None) -> dict[str, str]:
    """The template of each panel that the GM or a player can open, by the name in its address."""
    return _in_folders(book, gm, _subfolder(about))

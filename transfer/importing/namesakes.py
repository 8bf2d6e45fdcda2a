"""Finding who or what a row means, where its name is not spelled quite as the table's."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from combat.rules.imports.builder import Made
from combat.rules.records import Character
from transfer.reading.fields import key

Identity = tuple[str, str]


def identity(made: Made) -> Identity:
    return made.kind, made.name.casefold()


class Namesakes:
    """`same` holds the GM's word on whether a row is its near namesake, by the row's name."""

    def __init__(
        self, held: Mapping[Identity, Made], in_file: Iterable[str], same: Mapping[str, bool]
    ) -> None:
        self._held, self._same = held, same
        spoken_for = {name.casefold() for name in in_file}
        self._free = {(kind, key(name)): one for (kind, name), one in held.items() if name not in spoken_for}
        self._party = [name for kind, name in self._free if kind == Character.kind]

    def find(self, kind: str, name: str) -> tuple[Made | None, str]:
        """What it replaces, and the name that it merely resembles.

        A name that differs only by accents or punctuation is the same one. One with a slip in it is not.
        """
        if exact := self._held.get((kind, name.casefold())):
            return exact, ""
        plain = key(name)
        close = get_close_matches(plain, self._party, 1, 0.85) if kind == Character.kind else []
        # Guest 1 and Guest 2 are no slip.
        slips = [other for other in close if other.rstrip("0123456789") != plain.rstrip("0123456789")]
        spelling = plain if (kind, plain) in self._free else next(iter(slips), "")
        if not (spelling and (near := self._free.get((kind, spelling)))):
            return None, ""
        if self._same.get(name, spelling == plain):
            return self._free.pop((kind, spelling)), near.name
        return None, near.name

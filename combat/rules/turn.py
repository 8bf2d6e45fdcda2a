"""One command in progress: who sent it, what it has changed so far, and its receipt."""

import re
from collections import Counter
from typing import Any, Protocol, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from combat.rules.dice import Cup
from combat.rules.receipts import Line, Mood
from combat.rules.records import COLOURS, Character, Options, Record, Sheet
from combat.rules.refusal import Refusal
from combat.rules.table import Table

R = TypeVar("R", bound=Record)
S = TypeVar("S", bound=Sheet)


class Actor(Struct, frozen=True):
    gm: bool = False
    owns: frozenset[str] = frozenset()

    def plays(self, key: str) -> bool:
        return self.gm or key in self.owns


GM = Actor(gm=True)
# After a name that ends its own sentence, such as "Surprise!".
_SPARE_STOP = re.compile(r"(?<=[!?])\.(?= |$)")


def _cannot_act(character: Character[Any]) -> Refusal:
    return Refusal(f"{character.name} cannot act ({character.state}).")


class Book(Protocol):
    """What a command may ask about the rulebook that it is played in."""

    @property
    def title(self) -> str: ...
    @property
    def sheet(self) -> Any: ...
    @property
    def options(self) -> type[Options]: ...
    @property
    def kinds(self) -> dict[str, Any]: ...
    @property
    def commands(self) -> dict[str, Any]: ...


class Turn:
    """Changes gather here and the table stays as it was, so a refusal or a preview leaves no trace."""

    def __init__(
        self, book: Book, table: Table, actor: Actor, *, seq: int, now: float, cup: Cup, age: float = 0
    ) -> None:
        self.book = book
        self.before = table
        self.actor = actor
        self.seq = seq
        self.now = now
        # When the person acted, which is earlier than now if their phone had no signal.
        self.made = now - age
        self.cup = cup
        self.changes: dict[str, Record | None] = {}
        self.lines: list[Line] = []
        # The entry whose prompt this one answers. The GM's undo takes the two back together.
        self.cause = 0
        self.undoes: tuple[int, ...] = ()
        self.redo = False
        # An undo that restores recorded values, from which all that follows had already followed.
        self.settled = False
        # What came of it turned on something that players may not know, so none may preview it.
        self.secret = False
        self.relied_on: set[str] = set()
        self._keys_made = 0

    # Reading

    @property
    def table(self) -> Table:
        return self.before.changed(self.changes) if self.changes else self.before

    def get(self, key: str) -> Record | None:
        return self.changes[key] if key in self.changes else self.before.get(key)

    def one(self, kind: type[R]) -> R:
        """The record that a table has one of, such as its options."""
        return cast(R, self.get(kind.kind)) or kind(key=kind.kind)

    def find(self, key: str, kind: type[R], what: str) -> R:
        record = self.get(key)
        if not isinstance(record, kind):
            raise Refusal(f"That {what} is no longer here.")
        return record

    @property
    def options(self) -> Options:
        return self.one(self.book.options)

    def party(self, sheet: type[S]) -> list[Character[S]]:
        return [c for c in self.table.characters if not c.foe and isinstance(c.sheet, sheet)]

    def seen(self, key: str, sheet: type[S]) -> Character[S]:
        """A character that the actor can see. To a player, a hidden foe and no foe are the same."""
        found = self.get(key)
        if not isinstance(found, Character) or (found.hidden and not self.actor.gm):
            raise Refusal("That character is not at this table.")
        if not isinstance(found.sheet, sheet):
            raise Refusal(f"That cannot be done to {found.name}.")
        return found

    def own(self, key: str, sheet: type[S]) -> Character[S]:
        found = self.seen(key, sheet)
        if not self.actor.plays(key):
            raise Refusal(f"Only the GM{'' if found.foe else ' or their player'} acts for {found.name}.")
        return found

    def ally(self, key: str, sheet: type[S]) -> Character[S]:
        """Someone that the actor may help: their own, or one of the party if sheets are open."""
        found = self.seen(key, sheet)
        return self.own(key, sheet) if found.foe or not self.options.open_sheets else found

    def target(self, key: str, sheet: type[S]) -> Character[S]:
        """Someone that the actor may hurt: their own, or a foe in sight if one of their own can act."""
        found = self.seen(key, sheet)
        if not found.foe or self.actor.gm:
            return self.own(key, sheet)
        own = [c for c in map(self.get, sorted(self.actor.owns)) if isinstance(c, Character)]
        if not any(character.acts for character in own):
            raise _cannot_act(own[0]) if own else Refusal("You need a character at the table to do that.")
        self.secret = True
        return found

    def attacker(self, key: str, sheet: type[S]) -> str:
        """The key of whoever is named as dealing a hit, if anyone is. A fallen foe may still lash out."""
        if key and not (found := self.own(key, sheet)).foe and not found.acts:
            raise _cannot_act(found)
        return key

    # Changing

    def new_key(self, kind: type[Record]) -> str:
        self._keys_made += 1
        return f"{kind.kind}-{self.seq}" + (f"-{self._keys_made}" if self._keys_made > 1 else "")

    def put(self, record: R) -> R:
        if record == self.before.get(record.key):
            self.changes.pop(record.key, None)
        else:
            self.changes[record.key] = record
        return record

    def rely_on(self, key: str) -> None:
        """Tie this entry to a record that it does not change, so that undo keeps the two in step."""
        self.relied_on.add(key)

    def drop(self, key: str) -> None:
        self.changes[key] = None

    def write(self, character: Character[S], sheet: S) -> Character[S]:
        return self.put(replace(character, sheet=sheet))

    def update(self, character: Character[S], **fields: Any) -> Character[S]:
        return self.write(character, replace(character.sheet, **fields))

    def add(self, name: str, sheet: S, **fields: Any) -> Character[S]:
        if len(self.table.characters) >= Character.most:
            raise Refusal(Character.too_many())
        if not fields.get("foe"):
            worn = Counter(hero.colour for hero in self.party(Sheet))
            fields["colour"] = min(range(1, COLOURS + 1), key=worn.__getitem__)
        return self.put(Character(key=self.new_key(Character), name=name, sheet=sheet, **fields))

    def changed_characters(self, sheet: type[S]) -> list[Character[S]]:
        changed = self.changes.values()
        return [c for c in changed if isinstance(c, Character) and isinstance(c.sheet, sheet)]

    # The receipt

    def say(
        self,
        about: Character[Any] | None,
        text: str,
        *,
        told: str | None = None,
        parties: tuple[str, ...] = (),
        by: str = "",
        mood: Mood = "",
        taken: int = 0,
        stopped: int = 0,
        dice: tuple[int, ...] = (),
    ) -> None:
        """Add a line. Its first sentence is its headline, and the rest its arithmetic.

        Of a foe, players read only what is `told`; of a hidden one, nothing.
        """
        if about and about.foe:
            told = "" if about.hidden or told is None else told
        attacker = cast("Character[Sheet] | None", self.get(by)) if by else None
        self.lines.append(
            Line(
                text=_SPARE_STOP.sub("", text),
                told=told and _SPARE_STOP.sub("", told),
                about=about.key if about else "",
                name=about.name if about else "",
                parties=parties,
                by=by,
                by_name=attacker.name if attacker else "",
                by_hidden=bool(attacker and attacker.hidden),
                mood=mood,
                taken=taken,
                stopped=stopped,
                dice=dice,
            )
        )

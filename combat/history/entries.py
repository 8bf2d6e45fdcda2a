"""An entry in the log, as the program holds it."""

from msgspec import Struct
from msgspec.json import Decoder

from combat.models import Moment
from combat.rules.receipts import Line
from combat.rules.records import Sheet
from combat.rules.table import Changes, Table
from combat.rules.turn import Turn

# Entries that no person's command made, and that nobody undoes by themselves.
BEGIN, SEATING, TICK = "begin", "seating", "tick"
UNDO = "undo"


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    seq: int
    command: str
    name: str
    # In Unix time. The table's own clock was ahead by `drift` seconds, if the computer's had been set.
    at: float
    drift: float = 0
    seat: str = ""
    lines: tuple[Line, ...] = ()
    changed: tuple[str, ...] = ()
    cause: int = 0
    undoes: tuple[int, ...] = ()
    # It took back an undo.
    redo: bool = False
    # It rolled dice or ended in a death, so only the GM may undo it.
    firm: bool = False
    # Who sits where changed with it.
    seating: bool = False

    @property
    def undoable(self) -> bool:
        return self.name not in (BEGIN, SEATING, TICK)

    @property
    def is_undo(self) -> bool:
        """Whether taking it back is a redo."""
        return bool(self.undoes) and not self.redo

    @property
    def players_may_undo(self) -> bool:
        """Whether the player who made it may. Undoing their new character would leave them with none."""
        return self.undoable and not (self.firm or self.seating or self.name == UNDO)

    @property
    def moment(self) -> Moment:
        moods = {line.mood or ("hit" if line.taken else "") for line in self.lines}
        if "death" in moods:
            return Moment.DEATH
        return Moment.PLAY if self.name != TICK and any(moods) else Moment.QUIET

    @property
    def mentioned(self) -> set[str]:
        return {key for line in self.lines for key in (line.about, line.by, *line.parties) if key}


decode_entry = Decoder(Entry).decode


class Write(Struct, frozen=True):
    """All that one transaction stores for one entry."""

    campaign: str
    entry: Entry
    changes: Changes
    relied_on: frozenset[str] = frozenset()
    # The seat that plays any character this entry creates.
    owner: str | None = None
    # The table that the changes were made to. Without it, each record is stored whole.
    before: Table = Table()


def written(campaign: str, turn: Turn, *, command: str, name: str, seat: str, drift: float = 0) -> Write:
    made = any(turn.before.get(key) is None for key in turn.changes if key.startswith("character"))
    claims = made and not turn.actor.gm and name != UNDO
    follower = made and any(character.sheet.follows for character in turn.changed_characters(Sheet))
    entry = Entry(
        seq=turn.seq,
        command=command,
        name=name,
        at=round(turn.now - drift, 3),
        drift=drift,
        seat=seat,
        lines=tuple(turn.lines),
        changed=tuple(turn.changes),
        cause=turn.cause,
        undoes=turn.undoes,
        redo=turn.redo,
        firm=turn.cup.rolled or any(line.mood == "death" for line in turn.lines),
        seating=claims or follower or name == SEATING,
    )
    return Write(
        campaign, entry, turn.changes, frozenset(turn.relied_on), seat if claims else None, turn.before
    )

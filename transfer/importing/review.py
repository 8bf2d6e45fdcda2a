"""From a file to a review: what each row would become in one campaign, or why it cannot be used."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from combat.rules import bounds
from combat.rules.commands import checked
from combat.rules.fields import MOST_CHARACTERS, Name
from combat.rules.imports.builder import MARKS, Builder, Made
from combat.rules.library import Encounter, Saved
from combat.rules.receipts import counted, listed
from combat.rules.records import Character
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.rulebook import Rulebook
from combat.rules.table import Table
from transfer.importing import changes
from transfer.importing.mappings import KINDS, NOUNS, mapping_for, remarks_of, unused_stats
from transfer.importing.namesakes import Identity, Namesakes, identity
from transfer.reading import NO_KIND, Item, Kind, Reading, RejectedRow, SeenColumn, read

FULL = Character.too_many()


class Holdings(Struct, frozen=True):
    """As much of a table as an import needs to know: its party and library, and its room for more."""

    held: dict[Identity, Made]
    room: int


def holdings(book: Rulebook, table: Table) -> Holdings:
    party = [character for character in table.characters if not character.foe]
    everything: list[Made] = [*party, *library_of(book, table)]
    return Holdings({identity(one): one for one in everything}, MOST_CHARACTERS - len([*table.characters]))


def library_of(book: Rulebook, table: Table) -> list[Saved]:
    return [saved for kind in book.kinds for saved in table.of_kind(kind) if isinstance(saved, Saved)]


class Order(Struct, frozen=True):
    """The campaign, and all that the GM has chosen in the review."""

    rulebook: str
    holdings: Holdings
    columns: dict[str, str] = {}
    kind: Kind | None = None
    # Whether characters who are in play take the file's marks.
    marks: bool = False
    same: dict[str, bool] = {}


class Draft(Struct, frozen=True, array_like=True, gc=False):
    noun: str
    name: str
    summary: str
    # The record's kind and its JSON, which is decoded only if the user agrees.
    record_kind: str
    state: bytes
    # The key of what it replaces, and how that changes. None if it stays as it is.
    replaces: str = ""
    changed: list[changes.Change] | None = None
    remarks: str = ""
    # A name at the table that the row's nearly is.
    resembles: str = ""
    # The row itself: it is laid over what it replaces again if that has changed meanwhile.
    item: bytes = b""


class Review(Struct, frozen=True):
    drafts: list[Draft]
    rejected: list[RejectedRow] = []
    columns: tuple[SeenColumn, ...] = ()
    notes: list[str] = []
    # How many rows wait for the GM to say what they are.
    unsorted: int = 0
    # Whose marks the file and the table disagree on.
    other_marks: list[str] = []
    # What the rows are counted in. Only a table's can be matched to other fields.
    unit: str = ""

    @property
    def contents(self) -> str:
        counts = Counter(draft.noun for draft in self.drafts)
        return listed([counted(counts[noun], noun, nouns) for noun, nouns in NOUNS.items() if counts[noun]])

    @property
    def in_short(self) -> str:
        several = len({draft.noun for draft in self.drafts}) > 2
        return f"all {len(self.drafts):,}" if several else self.contents

    @property
    def whose_marks(self) -> str:
        some, rest = self.other_marks[:5], self.other_marks[5:]
        return listed([*some, f"{len(rest)} more"] if rest else some)


class _Named(Struct):
    name: Name


def make(builder: Builder, item: Item) -> Made:
    book, former = builder.book, builder.former
    if not (maker := mapping_for(book).makers.get(item.kind)):
        raise Refusal(
            f"It was read as {item.kind}, which {book.title} does not keep. Choose what the rows are."
        )
    checked({"name": item.name}, _Named)
    made = maker(builder, item if builder.marks else replace(item, **dict.fromkeys(MARKS)))
    if builder.old and not builder.marks and isinstance(made, Character):
        if made.sheet.health[0] <= 0 < builder.old.sheet.health[0]:
            raise Refusal(
                "With the marks that they have now, these numbers would fell them. Heal them first."
            )
        if made.vitality is not builder.old.vitality:
            raise Refusal(f"These numbers would make them {made.state}. Change their sheet by hand.")
    made = replace(made, key=former.key, name=former.name) if former else made
    if fault := bounds.fault(made, former):
        raise Refusal(fault)
    return made


def _phrases(book: Rulebook, made: Made) -> list[str]:
    if isinstance(made, Encounter):
        return [f"{group.name} × {group.count}" for group in made.groups]
    return [str(phrase) for phrase in mapping_for(book).describe(made) if phrase]


def _draft(book: Rulebook, made: Made, former: Made | None) -> Draft:
    phrases = _phrases(book, made)
    noun = made.noun if isinstance(made, Saved) else Kind.CHARACTER.value
    changed = changes.between(_phrases(book, former), phrases) if former and former != made else None
    return Draft(
        noun, made.name, " · ".join(phrases), made.kind, encode(made), former.key if former else "", changed
    )


def review_of_copies(order: Order, copies: list[Saved]) -> Review:
    """Of another campaign's library."""
    book, drafts = RULEBOOKS[order.rulebook], []
    for copy in copies:
        former = order.holdings.held.get(copy.identity)
        drafts.append(_draft(book, replace(copy, key=former.key if former else ""), former))
    return Review(drafts)


def review(
    order: Order, data: bytes, progress: Callable[[int, int], None] = lambda page, pages: None
) -> Review:
    """Raises Unreadable if the whole file is refused."""
    book = RULEBOOKS[order.rulebook]
    reading = read(data, columns=order.columns, kind=order.kind, progress=progress)
    drafting = _Drafting(book, order, reading)
    rejected = [row for row in reading.rejected if row.reason != NO_KIND]
    unsorted = len(reading.rejected) - len(rejected)
    rows = zip(reading.items, reading.places, strict=True)
    # Characters come last, so that they can have a class, armor and weapons from the same file.
    for item, (row, sheet) in sorted(rows, key=lambda pair: pair[0].kind is Kind.CHARACTER):
        try:
            drafting.add(item, f"{reading.unit} {row}")
        except Refusal as refusal:
            rejected.append(RejectedRow(row, item.name[:60], refusal.reason, sheet, reading.unit))
    notes = [*reading.notes]
    if unused := unused_stats(mapping_for(book), reading.items):
        notes.append(f"{book.title} has no use for {listed(unused)}.")
    rejected.sort(key=lambda row: (row.sheet, row.row))
    return Review(
        drafting.drafts, rejected, reading.columns, notes, unsorted, drafting.other_marks, reading.unit
    )


class _Drafting:
    """One file's rows in turn, each seeing what those before it add."""

    def __init__(self, book: Rulebook, order: Order, reading: Reading) -> None:
        held = order.holdings.held
        self.book, self.order, self.room = book, order, order.holdings.room
        self.library = {name: one for name, one in held.items() if isinstance(one, Saved)}
        self.namesakes = Namesakes(held, (item.name for item in reading.items), order.same)
        self.first: dict[tuple[Kind, str], str] = {}
        self.drafts: list[Draft] = []
        self.other_marks: list[str] = []

    def add(self, item: Item, where: str) -> None:
        if earlier := self.first.get((item.kind, item.name.casefold())):
            raise Refusal(f"{earlier} has the same name. Rename one of them.")
        former, resembles = self.namesakes.find(KINDS[item.kind], item.name)
        builder = Builder(self.book, self.library, former, marks=self.order.marks)
        if builder.old and not self._agree_on_marks(item, builder.old):
            self.other_marks.append(builder.old.name)
        made = make(builder, item)
        if isinstance(made, Saved):
            self.library[made.identity] = made
        elif not former:
            if self.room <= 0:
                raise Refusal(FULL)
            self.room -= 1
        self.first[item.kind, item.name.casefold()] = where
        more = {"name": item.name, "remarks": remarks_of(builder), "resembles": resembles}
        self.drafts.append(replace(_draft(self.book, made, former), item=encode(item), **more))

    def _agree_on_marks(self, item: Item, old: Made) -> bool:
        results: list[Made | None] = [None, None]
        for marks in (False, True):
            with suppress(Refusal):
                results[marks] = make(Builder(self.book, self.library, old, marks=marks), item)
        return results[0] == results[1]

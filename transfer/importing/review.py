"""From a file to a review: what each row would become in one campaign, or why it cannot be used."""

from collections import Counter

from msgspec import Struct
from msgspec.json import encode

from combat.rules.commands import checked
from combat.rules.fields import MOST_CHARACTERS, Name
from combat.rules.imports.builder import Builder, Made
from combat.rules.library import Saved
from combat.rules.receipts import counted, listed
from combat.rules.records import Character, Sheet
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.rulebook import Rulebook
from combat.rules.table import Table
from transfer.importing.mappings import mapping_for, remarks_of, unused_stats
from transfer.reading import Item, Kind, RejectedRow, SeenColumn, read

NOUNS = {
    Kind.CHARACTER: ("character", "characters"),
    Kind.FOE: ("foe", "foes"),
    Kind.ARMOR: ("armor", "armors"),
    Kind.CLASS: ("class", "classes"),
}
FULL = f"A campaign holds at most {MOST_CHARACTERS} characters, foes on the table included."


class Holdings(Struct, frozen=True):
    """As much of a table as an import needs to know. A bestiary's sheets would be slow to hand over."""

    party: dict[str, Character[Sheet]]
    room: int
    in_library: set[tuple[str, str]]
    # The library entries that a character's row may name.
    library: dict[tuple[str, str], Saved]


def holdings(book: Rulebook, table: Table) -> Holdings:
    library = [saved for kind in book.kinds for saved in table.of_kind(kind) if isinstance(saved, Saved)]
    return Holdings(
        party_by_name(table),
        MOST_CHARACTERS - sum(1 for _ in table.characters),
        {saved.identity for saved in library},
        {saved.identity: saved for saved in library if saved.public},
    )


def party_by_name(table: Table) -> dict[str, Character[Sheet]]:
    return {character.name.casefold(): character for character in table.characters if not character.foe}


class Order(Struct, frozen=True):
    rulebook: str
    data: bytes
    columns: dict[str, str]
    kind: Kind | None
    held: Holdings


class Draft(Struct, frozen=True, array_like=True, gc=False):
    kind: Kind
    name: str
    summary: str
    remarks: str
    replaces: bool
    # The record's kind and its JSON, which is decoded only if the user agrees.
    record_kind: str
    state: bytes
    # For a character, the row itself: it is laid over their sheet again if that has changed meanwhile.
    item: bytes = b""


class Review(Struct, frozen=True):
    drafts: list[Draft]
    rejected: list[RejectedRow]
    columns: tuple[SeenColumn, ...]
    notes: list[str]

    @property
    def contents(self) -> str:
        counts = Counter(draft.kind for draft in self.drafts)
        return listed([counted(counts[kind], *nouns) for kind, nouns in NOUNS.items() if counts[kind]])


class _Named(Struct):
    name: Name


def make(builder: Builder, item: Item) -> Made:
    book = builder.book
    if not (maker := mapping_for(book).makers.get(item.kind)):
        raise Refusal(
            f"It was read as {item.kind}, which {book.title} does not keep. Choose what the rows are."
        )
    checked({"name": item.name}, _Named)
    return maker(builder, item)


def review(order: Order) -> Review:
    """Raises Unreadable if the whole file is refused."""
    book, held = RULEBOOKS[order.rulebook], order.held
    mapping = mapping_for(book)
    reading = read(order.data, columns=order.columns, kind=order.kind)
    drafts, rejected = [], [*reading.rejected]
    library, room = dict(held.library), held.room
    first_row: dict[tuple[Kind, str], int] = {}
    rows = zip(reading.items, reading.places, strict=True)
    # Characters come last, so that they can wear armor from the same file.
    for item, (row, sheet) in sorted(rows, key=lambda pair: pair[0].kind is Kind.CHARACTER):
        name, joins = item.name.casefold(), item.kind is Kind.CHARACTER
        builder = Builder(book, library, held.party.get(name) if joins else None)
        try:
            if earlier := first_row.get((item.kind, name)):
                raise Refusal(f"Row {earlier} has the same name. Rename one of them.")
            made = make(builder, item)
            if joins and not builder.old and room <= 0:
                raise Refusal(FULL)
        except Refusal as refusal:
            rejected.append(RejectedRow(row, item.name[:60], refusal.reason, sheet))
            continue
        first_row[item.kind, name] = row
        if isinstance(made, Saved):
            library[made.identity], replaces = made, made.identity in held.in_library
        else:
            room, replaces = room - (not builder.old), bool(builder.old)
        summary, remarks = " · ".join(filter(None, mapping.describe(made))), remarks_of(builder)
        source = encode(item) if joins else b""
        drafts.append(
            Draft(item.kind, item.name, summary, remarks, replaces, made.kind, encode(made), source)
        )
    notes = [*reading.notes]
    if unused := unused_stats(mapping, reading.items):
        notes.append(f"{book.title} has no use for {listed(unused)}.")
    return Review(drafts, sorted(rejected, key=lambda r: (r.sheet, r.row)), reading.columns, notes)

"""Reading a file of ours a piece at a time, so that its size costs neither memory nor a long pause."""

import io
import json
import re
import zlib
from collections.abc import Iterator
from typing import IO, Any

from campaigns.models import FORMAT
from combat.rules.refusal import Refusal
from combat.rules.registry import RULEBOOKS
from combat.rules.rulebook import Rulebook
from transfer.files.limits import MEGABYTE

# In format 1, one entry may hold all that an import brought in.
MOST_IN_ONE_PIECE = 32 * MEGABYTE
FOREIGN = "That is not a file that Scathe saved. Lists of foes or characters go in a campaign’s Import box."
_ELSEWHERE = {
    "campaign": "That file holds a whole campaign. Restore it from the host’s page.",
    "character": "That file holds one character. Bring it in from a campaign’s menu.",
}
_SPACE = re.compile(r"[ \t\r\n]*")
_decode = json.JSONDecoder().raw_decode


def heading(kind: str, book: Rulebook) -> dict[str, Any]:
    return {"app": "scathe", "format": FORMAT, "kind": kind, "game": book.key}


class Document:
    """A JSON object. `head` holds its members up to "log", whose items are then read one by one."""

    def __init__(self, file: IO[bytes], kind: str, megabytes: int) -> None:
        self._file = io.TextIOWrapper(file, "utf-8-sig", newline="")
        self._megabytes = megabytes
        self._text, self._at, self._read, self._lines_gone = "", 0, 0, 0
        self.head: dict[str, Any] = {}
        self._has_log = False
        self._read_head()
        self.book = self._book(kind)

    def _read_head(self) -> None:
        self._take("{")
        while self._read < MOST_IN_ONE_PIECE:
            name = str(self._value())
            self._take(":")
            if name == "log":
                self._has_log = True
                return
            self.head[name] = self._value()
            if self._take(",}") == "}":
                return

    def _book(self, kind: str) -> Rulebook:
        found, version, game = (self.head.get(name) for name in ("kind", "format", "game"))
        if self.head.get("app") != "scathe":
            raise Refusal(FOREIGN)
        if type(version) is not int or version < 1:
            raise Refusal("The file is damaged: it does not say which format it is in.")
        if version > FORMAT:
            raise Refusal(
                f"A newer Scathe saved that file, in format {version}. This one reads up to format {FORMAT}: "
                "update it first."
            )
        if found != kind:
            raise Refusal(_ELSEWHERE.get(str(found), FOREIGN))
        if str(game) not in RULEBOOKS:
            raise Refusal(f"That file is for a rulebook that this server lacks: {ascii(game)[:40]}.")
        return RULEBOOKS[str(game)]

    def log(self) -> Iterator[Any]:
        if not self._has_log:
            raise Refusal("The file is damaged: it has no log.")
        self._take("[")
        yield self._value()
        while self._take(",]") == ",":
            yield self._value()
        self._take("}")
        if self._peek():
            raise self._damaged(self._at)

    def _damaged(self, at: int) -> Refusal:
        if self.head.get("app") != "scathe":
            return Refusal(FOREIGN)
        line = self._lines_gone + self._text.count("\n", 0, at) + 1
        return Refusal(f"The file is damaged or cut short: its JSON breaks off at line {line:,}.")

    def _more(self) -> bool:
        try:
            # Doubling keeps the retries at one long piece few.
            more = self._file.read(max(64 * 1024, len(self._text) - self._at))
        except (UnicodeError, OSError, EOFError, zlib.error):
            reason = "The file is damaged: part of it is not UTF-8 text."
            raise Refusal(reason if self.head else FOREIGN) from None
        self._read += len(more)
        if self._read > self._megabytes * MEGABYTE:
            raise Refusal(f"The file is larger than {self._megabytes} MB.")
        if more:
            self._lines_gone += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _peek(self) -> str:
        while True:
            self._at = space.end() if (space := _SPACE.match(self._text, self._at)) else self._at
            if self._at < len(self._text) or not self._more():
                return self._text[self._at : self._at + 1]

    def _take(self, marks: str) -> str:
        if not (mark := self._peek()) or mark not in marks:
            raise self._damaged(self._at)
        self._at += 1
        return mark

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = _decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if len(self._text) - self._at > MOST_IN_ONE_PIECE or not self._more():
                    raise self._damaged(error.pos) from None
            except (RecursionError, ValueError):
                raise self._damaged(self._at) from None
            else:
                # A number at the very end may go on in what is still unread.
                if end < len(self._text) or not self._more():
                    self._at = end
                    return value

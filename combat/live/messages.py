"""What a client may send, and what it is told when a command is refused."""

import re
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from combat.history.undo import Entangled
from combat.live.rate_limit import NotNow
from combat.rules.refusal import Refusal

MOST_BYTES = 32 * 1024


class Message(Struct, frozen=True, forbid_unknown_fields=True):
    """A command, a preview of one, or a heartbeat."""

    # Chosen by the sender. A command sent again with the same id lands once.
    id: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.:-]{0,64}\Z")] = ""
    name: Annotated[str, Meta(max_length=40)] = ""
    args: dict[str, Any] = {}
    # Seconds since the person acted, for a command that waited for a signal.
    age: Annotated[float, Meta(ge=0, le=1e9)] = 0
    # Or when they acted, on the table's clock, which a delay on the way cannot falsify.
    made: Annotated[float, Meta(ge=0, le=1e11)] | None = None
    preview: bool = False
    # The number of the last frame that the client has read.
    ping: int | None = None


_decoder = msgspec.json.Decoder(Message)


class Garbled(Refusal):
    """Answered under its id if that much can be read, or an outbox would send it for ever."""

    def __init__(self, reason: str, data: str | bytes) -> None:
        super().__init__(reason)
        found = isinstance(data, str) and re.match(r'\{"id": ?"([\w.:-]{1,64})"', data, re.ASCII)
        self.id = found[1] if found else ""


def parse(data: str | bytes) -> Message:
    if len(data) > MOST_BYTES:
        raise Garbled(f"A message is at most {MOST_BYTES // 1024} kB.", data)
    try:
        message = _decoder.decode(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Garbled(f"That message could not be read: {str(error)[:200]}.", data) from None
    if message.ping is None and not (message.id and message.name):
        raise Garbled("A command needs an id and a name.", data)
    return message


def refused(refusal: Refusal) -> dict[str, Any]:
    told: dict[str, Any] = {"error": refusal.reason, "field": refusal.field}
    if isinstance(refusal, Garbled) and refusal.id:
        told["ack"] = refusal.id
    if isinstance(refusal, NotNow):
        told["retry"] = True
    if isinstance(refusal, Entangled):
        told["undo"] = msgspec.to_builtins(refusal.arguments)
    return told

"""What a client may send, and what it is told when a command is refused."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from combat.live.pace import NotNow
from combat.rules.refusal import Refusal
from combat.undo import Entangled

MOST_BYTES = 32 * 1024


class Message(Struct, frozen=True, forbid_unknown_fields=True):
    """A command, a preview of one, or a heartbeat."""

    # Chosen by the sender. A command sent again with the same id lands once.
    id: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.:-]{0,64}\Z")] = ""
    name: Annotated[str, Meta(max_length=40)] = ""
    args: dict[str, Any] = {}
    # Seconds since the person acted, for a command that waited for a signal.
    age: Annotated[float, Meta(ge=0, le=1e9)] = 0
    preview: bool = False
    # The number of the last frame that the client has read.
    ping: int | None = None


_decoder = msgspec.json.Decoder(Message)


def parse(data: str | bytes) -> Message:
    if len(data) > MOST_BYTES:
        raise Refusal(f"A message is at most {MOST_BYTES // 1024} kB.")
    try:
        message = _decoder.decode(data)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(f"That message could not be read: {str(error)[:200]}.") from None
    if message.ping is None and not (message.id and message.name):
        raise Refusal("A command needs an id and a name.")
    return message


def refused(refusal: Refusal) -> dict[str, Any]:
    told: dict[str, Any] = {"error": refusal.reason, "field": refusal.field}
    if isinstance(refusal, NotNow):
        told["retry"] = True
    if isinstance(refusal, Entangled):
        told["undo"] = msgspec.to_builtins(refusal.arguments)
    return told

"""The plain text of Foundry's HTML descriptions."""

import html
import re

from transfer.reading import cells
from transfer.reading.foundry.nodes import dig

_BREAK = re.compile(r"</(?:p|li|div|h\d|tr)>|<br ?/?>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]]{0,200})\]\]")
_LOOKUP = re.compile(r"@Lookup\[@([\w.]{1,80})\]")
_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,200}\](?:\{([^{}]{0,200})\})?")


def plain(description: object, owner: object = None) -> str:
    """Tags go; links, inline rolls and look-ups on the owner keep the words that Foundry would show."""
    text = _LOOKUP.sub(lambda found: cells.excerpt(dig(owner, found[1])), cells.text(description))
    text = _TAG.sub("", _BREAK.sub("\n", text))
    text = html.unescape(_LINK.sub(r"\1", _ROLL.sub(r"\1", text)))
    return "\n".join(filter(None, map(cells.line, text.splitlines())))


def title(identifier: object) -> str:
    """`veryHeavy` as people write it: Very Heavy."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cells.line(identifier)).title()

"""The Jinja2 environment, and how a rulebook's templates are found."""

import re
from functools import cache, lru_cache
from typing import Any, cast
from urllib.parse import urlencode

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.templatetags.static import static
from jinja2 import Environment, StrictUndefined, Template, TemplateNotFound
from jinja2.ext import Extension
from markupsafe import Markup
from msgspec.json import encode

from campaigns import links
from combat.rules.countdowns import LOOPS
from combat.rules.receipts import counted, listed
from combat.rules.rulebook import Rulebook
from combat.screens import listings, planning
from combat.screens.compiling import LeanEnvironment, trusted
from combat.screens.emblems import emblem
from combat.screens.markdown import markdown


class Unindent(Extension):
    """Line breaks between tags are for people who read templates, and are not sent to every phone."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(>|%}|#})\n\s*(?=<|{[%#{])|(}})\n\s*(?=<|{[%#]|{{ \w+\()", r"\1\2", source)


def does(command: str, /, **arguments: Any) -> Markup:
    """The attributes with which a button or a form sends a command."""
    json = encode(arguments).decode().replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
    return trusted(f"data-do=\"{command}\" data-args='{json}'")


def opens(panel: str, key: str = "", **query: str) -> Markup:
    """The attributes with which a button opens a panel."""
    address = f"panel/{panel}{key and f'/{key}'}{f'?{urlencode(query)}' if query else ''}"
    return Markup('type="button" data-panel="{}"').format(address)


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, extensions=[Unindent], cache_size=-1)
    env = LeanEnvironment(**options)
    env.globals.update(static=cache(static), qr=links.qr, seat_link=links.seat_link)
    env.globals.update(counted=counted, listed=listed, emblem=emblem, does=does, opens=opens)
    env.globals.update(markdown=markdown, loops=LOOPS)
    env.globals.update(listings=listings, plan=planning.plan)
    # A panel is given the query of its address.
    env.globals.update(query={})
    # For a macro whose arguments are plain values, and that is mostly asked for what it drew last time.
    env.globals.update(remembered=lru_cache(maxsize=4096))
    return env


def jinja() -> Environment:
    return cast(Jinja2, engines["jinja2"]).env


def folders(book: Rulebook) -> tuple[str, ...]:
    """Where its templates are looked for: its own, those of books it looks like, then those all share."""
    return book.key, *book.looks_like, "shared", "spirit"


@cache
def template(book: Rulebook, name: str) -> Template:
    return jinja().select_template([f"{folder}/{name}.html" for folder in folders(book)])


def has_template(book: Rulebook, name: str) -> bool:
    try:
        return bool(template(book, name))
    except TemplateNotFound:
        return False

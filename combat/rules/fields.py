"""Kinds of value that commands of every rulebook take, with their limits."""

from typing import Annotated

from msgspec import Meta

MOST_CHARACTERS = 500

Key = Annotated[str, Meta(min_length=1, max_length=40)]
Targets = Annotated[tuple[Key, ...], Meta(min_length=1, max_length=MOST_CHARACTERS)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Label = Annotated[str, Meta(max_length=60)]
Text = Annotated[str, Meta(max_length=2000)]
Amount = Annotated[int, Meta(ge=0, le=9999)]
Count = Annotated[int, Meta(ge=1, le=9999)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
# A number, or dice such as "2d8+3".
Roll = int | Annotated[str, Meta(min_length=1, max_length=60)]

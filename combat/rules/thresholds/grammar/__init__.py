"""A small grammar of the phrases in which features are written. It knows wording, and no feature by name.

`spelling` evens the text out, `sentences` decides what each sentence is about and whether to trust it,
and the other modules turn the phrases inside it into the parts of a move.
A wrong number is far worse than an unread one, so whatever is in doubt is left for the GM.
"""

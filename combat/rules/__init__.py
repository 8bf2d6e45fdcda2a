"""The rules, as pure Python: no Django, no clock and no dice but those handed in."""

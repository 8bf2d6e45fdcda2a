"""The forms of the pages outside a table."""

from django import forms


class NameForm(forms.Form):
    name = forms.CharField(
        max_length=60,
        error_messages={"required": "Give the campaign a name.", "max_length": "Use at most 60 characters."},
    )

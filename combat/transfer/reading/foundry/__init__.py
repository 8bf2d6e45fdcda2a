"""Foundry VTT documents of the Daggerheart system, brought to records for the one mapper."""

from .actors import is_document, record

__all__ = ["is_document", "record"]

"""Foundry VTT documents of the Daggerheart system, brought to records for the one mapper."""

from transfer.reading.foundry.actors import is_document, record

__all__ = ["is_document", "record"]

"""The Spirit Realm, which any rulebook can switch on: True Death, Gates, Pulls and Bonds."""

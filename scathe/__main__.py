"""`python -m scathe` is the `scathe` command."""

from scathe.cli import main

main()

#!/usr/bin/env python
"""Django's command line, on the same data folder as `scathe`."""

import os
import sys

from django.core.management import execute_from_command_line

from scathe.environment import Unworkable

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scathe.settings")
    try:
        execute_from_command_line(sys.argv)
    except Unworkable as refusal:
        sys.exit(str(refusal))

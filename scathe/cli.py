"""The `scathe` command."""

import argparse
import os
import sys
from pathlib import Path

from combat.rules.shelf import DEFAULT, RULEBOOKS


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("scathe", description="A live damage tracker for the game table.")
    parser.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all, for phones)")
    parser.add_argument("--port", type=_port, default=8000, help="port to listen on (default: 8000)")
    parser.add_argument("--data", metavar="DIR", help="folder for the database (default: your data folder)")
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    parser.add_argument(
        "--demo",
        nargs="?",
        const=DEFAULT,
        type=str.lower,
        choices=RULEBOOKS,
        metavar="RULEBOOK",
        help=f"open a sample campaign: {', '.join(RULEBOOKS)}",
    )
    commands = parser.add_subparsers(dest="command", title="other commands")
    commands.add_parser("inspect", help="print what an import would read").add_argument("file", type=Path)
    return parser


def main() -> None:
    options = _parser().parse_args()
    if options.data:
        os.environ["SCATHE_DATA"] = options.data
    os.environ["DJANGO_SETTINGS_MODULE"] = "scathe.settings"
    # Each command imports only what it needs, so that none waits for another's libraries.
    if options.command == "inspect":
        from scathe.inspect import inspect

        sys.exit(inspect(options.file))
    from scathe.serve import serve

    serve(options.host, options.port, demo=options.demo, browser=not options.no_browser)

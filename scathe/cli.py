"""The `scathe` command."""

import argparse
import os
import sys
from pathlib import Path

from combat.rules.imports.items import Kind
from combat.rules.registry import DEFAULT, RULEBOOKS
from scathe import data
from scathe.environment import Unworkable

DATA_HELP = "folder for the database (default: your data folder)"


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("scathe", description="A live damage tracker for the game table.")
    parser.add_argument("--host", default="0.0.0.0", help="address to listen on (default: all, for phones)")
    parser.add_argument("--port", type=_port, default=8000, help="port to listen on (default: 8000)")
    parser.add_argument("--data", metavar="DIR", help=DATA_HELP)
    parser.add_argument(
        "--no-links", action="store_true", help="print no secret link, for output that is logged"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    parser.add_argument(
        "--share", action="store_true", help="also play over the internet, through cloudflared"
    )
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
    inspect = commands.add_parser("inspect", help="print what an import would read")
    inspect.add_argument("file", type=Path)
    inspect.add_argument("--kind", choices=[kind.value for kind in Kind], help="what every row is")
    backup = commands.add_parser("backup", help="copy the database, even while it is in use")
    backup.add_argument("file", type=Path, nargs="?", help="a new file, or a folder (default: DIR/backups)")
    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", type=Path)
    link = commands.add_parser("link", help="print the host's link")
    link.add_argument(
        "--replace", action="store_true", help="make a new one, and sign the host out everywhere"
    )
    for command in (backup, restore, link):
        # Suppressed, or the default would overwrite a --data given before the command.
        command.add_argument("--data", metavar="DIR", default=argparse.SUPPRESS, help=DATA_HELP)
    return parser


def _run(options: argparse.Namespace) -> None:
    # Each command imports only what it needs, so that none waits for another's libraries.
    if options.command == "inspect":
        from scathe.inspect import inspect

        sys.exit(inspect(options.file, options.kind))
    if not options.command:
        from scathe.serve import serve

        browser, links = not options.no_browser, not options.no_links
        return serve(
            options.host, options.port, demo=options.demo, browser=browser, links=links, share=options.share
        )
    from scathe import maintenance

    if options.command == "link":
        return maintenance.link(options.port, replace=options.replace)
    return (maintenance.backup if options.command == "backup" else maintenance.restore)(options.file)


def main() -> None:
    options = _parser().parse_args()
    if options.data:
        os.environ["SCATHE_DATA"] = options.data
    os.environ["DJANGO_SETTINGS_MODULE"] = "scathe.settings"
    try:
        _run(options)
    except Unworkable as refusal:
        sys.exit(str(refusal))
    except OSError as error:
        where = f"{data.location()} ({data.reason(error)})"
        sys.exit(f"Scathe cannot keep its data in {where}: choose another folder with --data.")

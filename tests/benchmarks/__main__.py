"""`python -m tests.benchmarks [--quick] [--json]`"""

import argparse
import asyncio
import json
import operator
import os
import resource
import sys
import tempfile
from pathlib import Path

import django
import uvloop

from tests.support.server import Server

MOST_SECONDS = 1200


async def over_sockets(server, relay, quick):
    # These use the models, and so must wait for Django.
    from tests.benchmarks import at_scale, commands, crowd, mixed, targets

    figures = await targets.measure(server, relay, effort=1 if quick else 4)
    if not quick:
        figures |= await commands.measure(server)
        figures |= await mixed.measure(server)
        for size in (50, 500):
            figures |= await at_scale.larp(server, size)
        figures |= await at_scale.files(server)
        with Server(server.folder, "--our-reactor", program=relay.program) as eager:
            figures |= await at_scale.baseline_with_our_reactor(relay, eager)
        figures |= await crowd.measure(server.folder / "crowd")
        figures |= at_scale.start_up(server.folder / "start")
        figures |= await at_scale.processes(server.folder / "processes")
    return figures


def report(figures, targets):
    for name, value in figures.items():
        verdict = ""
        if name in targets:
            sign, target = targets[name]
            met = {"<=": operator.le, ">=": operator.ge}[sign](value, target)
            verdict = f"  target {sign} {target}: {'met' if met else 'MISSED'}"
        print(f"{name:<62}{value:>10.2f}{verdict}")


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks")
    parser.add_argument("--quick", action="store_true", help="only the figures that have a target")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_240, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    bare = (sys.executable, str(Path(__file__).with_name("relay.py")))
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        Server(folder, program=bare) as relay,
    ):
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(SCATHE_DATA=f"{folder}/data", DJANGO_SETTINGS_MODULE="scathe.settings")
        django.setup()
        from tests.benchmarks import in_browser
        from tests.benchmarks.targets import TARGETS

        figures = in_browser.measure(server, 10 if options.quick else 40)
        figures = (
            uvloop.run(asyncio.wait_for(over_sockets(server, relay, options.quick), MOST_SECONDS)) | figures
        )
    figures = {name: figures[name] for name in TARGETS} | figures
    if options.json:
        print(json.dumps({name: round(value, 3) for name, value in figures.items()}))
    else:
        report(figures, TARGETS)


main()

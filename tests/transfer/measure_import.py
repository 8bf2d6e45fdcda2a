"""How long one table's taps wait while another imports: `python -m tests.transfer.measure_import`."""

import json
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from tests.support.server import Server


def foes(count):
    features = {f"Trick {n}": "It lurks among the reeds and waits. " * 13 for n in range(4)}
    numbers = {"hp": 5, "difficulty": 12, "thresholds": "7/13", "damage": "1d8+2", "features": features}
    return json.dumps([{"name": f"Reed Stalker {n}", **numbers} for n in range(count)]).encode()


def roster(count):
    return ("Name,Level,HP,Thresholds\n" + "".join(f"Guest {n},2,6,8/15\n" for n in range(count))).encode()


def beside_taps(table, label, work, *args, **options):
    key, waits, commands = table.keys()["Mira"], [], cycle(("stress", "clear"))
    with table.connect() as wire, ThreadPoolExecutor(1) as thread:
        start = time.perf_counter()
        working = thread.submit(work, *args, **options)
        while not working.done() or len(waits) % 2:
            command, sent = next(commands), time.perf_counter()
            answer = wire.do(command, targets=[key], **({"track": "stress"} if command == "clear" else {}))
            waits.append((time.perf_counter() - sent) * 1000)
            assert "error" not in answer, answer
            time.sleep(0.01)
        took = time.perf_counter() - start
    print(
        f"{label:36} {took:4.1f} s   taps: median {statistics.median(waits):.0f}, worst {max(waits):.0f} ms"
    )
    return working.result()


def main():
    files = {"129 foes": foes(129), "200 characters": roster(200), "5,000 foes": foes(5000)}
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        table = server.sample()
        beside_taps(table, "No import", time.sleep, 2)
        for name, data in files.items():
            gm, label = server.sample(), f"{name}, {len(data) // 1024} kB"
            review = beside_taps(table, f"{label}: review", gm.post, f"{gm.home}import", content=data)
            command = re.search(r'name="agree" value="([^"]+)', review.text)[1]
            with gm.connect():
                address = f"{gm.home}import?agree={command}"
                beside_taps(table, f"{label}: import", gm.post, address, content=data).raise_for_status()


if __name__ == "__main__":
    main()

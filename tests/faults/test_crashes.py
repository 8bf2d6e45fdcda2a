"""kill -9 under load: nothing acknowledged is lost, and nothing lands twice."""

from functools import partial
from random import Random

from tests.support.audit import Ledger
from tests.support.load import Load
from tests.support.server import Server


def test_one_process_on_sqlite(tmp_path, full):
    chance = Random(1)
    with Server(tmp_path) as server:
        gm = server.sample()
        with Load(gm, Ledger(server, gm), [gm.connect] * 4) as load:
            for _ in range(20 if full else 3):
                load.goes_on(chance.randrange(1, 20))
                server.kill()
                server.start()
            load.goes_on()


def test_two_processes_on_postgres(site, full):
    chance, gm = Random(2), site.sample()
    connectors = [partial(site.connect, gm, number % 2) for number in range(4)]
    with Load(gm, Ledger(site.processes[0], gm), connectors) as load:
        for number in range(20 if full else 2):
            load.goes_on(chance.randrange(1, 10))
            site.processes[number % 2].kill()
            site.processes[number % 2].start()
        load.goes_on()


def test_postgres_and_redis_crash_under_both(site, full):
    gm = site.sample()
    connectors = [partial(site.connect, gm, number % 2) for number in range(4)]
    with Load(gm, Ledger(site.processes[0], gm), connectors) as load:
        for service in (site.postgres, site.redis) * (5 if full else 1):
            load.goes_on()
            service.stop()
            service.start()
        load.goes_on()

import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

from combat.live import database
from tests.support.cast import Cast
from tests.support.server import Server

# Shrinking a failed game takes minutes, so it waits to be asked for: --hypothesis-profile shrinking.
settings.register_profile(
    "shrinking", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "seeded", settings.get_profile("shrinking"), phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("seeded")
# A run in the background of a script ignores Ctrl+C, and so would every server that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--cases", type=Path, metavar="DIR", help="run the worked cases in DIR instead of ours")
    parser.addoption("--full", action="store_true", help="run the faults at full length")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("--cases"):
        items[:] = [item for item in items if item.originalname == "test_case"]
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    yield
    # PostgreSQL will not drop a database that the live threads are still connected to.
    database.disconnect()


@pytest.fixture
def cast_for(transactional_db):
    """Seats a cast at a rulebook's sample campaign."""
    return Cast


@pytest.fixture
def cast(cast_for):
    return cast_for("thresholds")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for all the tests that leave it running. Each makes a campaign of its own."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running

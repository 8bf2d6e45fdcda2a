import pytest

from tests.browser.conftest import browser  # noqa: F401
from tests.support.services import Postgres, Redis
from tests.support.site import Site


@pytest.fixture(scope="session")
def full(request):
    return request.config.getoption("--full")


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="package")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="package")
def standing_site(postgres, redis, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), postgres, redis) as running:
        yield running


@pytest.fixture
def site(standing_site):
    """Whatever the last test stopped is running again."""
    standing_site.revive()
    return standing_site

"""Settings from the environment, and the set-ups that are refused."""

import sys

import pytest

from scathe import environment
from scathe.environment import Unworkable
from tests.support.server import free_port, refusal, serving


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Scathe.Example.org:443/", "https://scathe.example.org"),
        ("http://192.168.1.4:8000", "http://192.168.1.4:8000"),
        ("https://[fd00::1]:80", "https://[fd00::1]:80"),
    ],
)
def test_the_public_url_is_spelt_as_an_origin(monkeypatch, given, origin):
    monkeypatch.setenv("SCATHE_PUBLIC_URL", given)
    assert environment.public_url() == origin


@pytest.mark.parametrize(
    ("name", "read", "values"),
    [
        (
            "SCATHE_PUBLIC_URL",
            environment.public_url,
            ["example.org", "ftp://example.org", "https://", "https://example.org/scathe", "http://a:99999"],
        ),
        ("SCATHE_CREATORS", environment.anyone_creates, ["everyone"]),
        ("SCATHE_COMMANDS_PER_SECOND", environment.commands_per_second, ["many", "0", "-1", "nan", "inf"]),
        ("REDIS_URL", environment.redis_url, ["127.0.0.1:6379"]),
        (
            "DATABASE_URL",
            lambda: environment.database(None),
            ["hunter2", "mysql://a:hunter2@b/c", "postgres://a:hunter2@b:c/d", "postgres://b", "sqlite://"],
        ),
    ],
)
def test_a_bad_value_is_refused_by_name(monkeypatch, name, read, values):
    for value in values:
        monkeypatch.setenv(name, value)
        with pytest.raises(Unworkable, match=name) as refused:
            read()
        assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize(
    ("name", "url", "module"),
    [
        ("REDIS_URL", "redis://127.0.0.1:{}", "channels_redis"),
        ("DATABASE_URL", "postgres://127.0.0.1:{}/x", "psycopg_pool"),
    ],
)
def test_a_missing_extra_or_service_is_named(tmp_path, name, url, module):
    setting = {name: url.format(free_port())}
    without = (sys.executable, "-c", f"import sys; sys.modules['{module}'] = None; import scathe.__main__")
    assert "scathe[server]" in refusal(*serving(tmp_path), program=without, **setting)
    assert "cannot reach" in refusal(*serving(tmp_path), **setting)


def test_a_second_process_on_one_folder_is_refused(server):
    assert "REDIS_URL" in refusal(*serving(server.folder / "data"))

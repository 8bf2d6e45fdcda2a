"""`--share` and "Play over the internet", against a stand-in for cloudflared."""

import re
import signal
import sys

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus

from campaigns import tunnel
from tests.support import cloudflared
from tests.support.audit import read_until_shown
from tests.support.server import Device, Server, refusal, serving, until


def visitor(url):
    """A device on the internet. The stand-in's name is not looked up."""
    device = Device(f"https://127.0.0.1:{httpx.URL(url).port}", origin=url)
    device.http.headers["Host"] = url.removeprefix("https://")
    return device


def stand_in(folder):
    return psutil.Process(int((folder / "pid").read_text()))


def ends(process):
    return until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("laptop")
    with Server(folder, env=cloudflared.install(folder) | {"SCATHE_CREATORS": "anyone"}) as server:
        yield server


@pytest.fixture
def gm(laptop):
    """The host, at a table, with a tunnel open."""
    gm = laptop.sample()
    gm.shared = gm.share()
    yield gm
    gm.post("/host/share", {"stop": ""})


def test_the_invitation_has_both_addresses_and_each_has_the_right_cookies(laptop, gm):
    join, panel = gm.link("join"), gm.get(f"{gm.home}people").text
    assert re.findall(r'value="([^"]+)/join/', panel) == [gm.shared, laptop.url]
    assert gm.shared not in gm.get(f"{gm.home}paper").text
    far, near = visitor(gm.shared), gm.invite(gm.keys()["Mira"])
    far.sit(far.post(join, {"pick": gm.keys()["Fen"]}))
    assert [cookie.secure for cookie in far.http.cookies.jar] == [True, True]
    assert [cookie.secure for cookie in near.http.cookies.jar] == [False, False]
    assert f"{gm.shared}/move/" in far.post(f"{far.home}move").text
    plain = httpx.get(laptop.url + join, headers={"Host": far.http.headers["Host"]}, trust_env=False)
    assert plain.headers["Location"] == gm.shared + join

    near.origin, far.origin = far.origin, near.origin
    assert [device.post(f"{device.home}move").status_code for device in (near, far)] == [403, 403]
    with pytest.raises(InvalidStatus):
        near.connect()


def test_the_hosts_page_is_not_served_through_it(laptop, gm):
    far = visitor(gm.shared)
    assert "not served over the internet" in far.get(laptop.printed("Host")).text
    far.http.cookies = gm.http.cookies
    assert far.get(gm.home).status_code == 200
    for path in ("/host/", "/host/share", "/host/link", "/host/sample/chains", "/host/restore"):
        assert far.post(path).status_code == 403, path


def test_the_gm_is_told_of_a_drop_and_a_failure_and_the_room_plays_on(laptop, gm):
    with gm.connect() as desk:
        for line, words in (
            (cloudflared.DROPPED, "is being tried again"),
            (cloudflared.REGISTERED, "internet is on"),
        ):
            (laptop.folder / "saying").write_text(line)
            (laptop.folder / "saying").rename(laptop.folder / "say")
            read_until_shown(desk, words)
        assert 'id="trouble"' not in gm.get(gm.home).text
        stand_in(laptop.folder).kill()
        read_until_shown(desk, 'id="trouble"')
        assert "error" not in desk.do("fear", change=1)
    assert gm.shared not in gm.get(f"{gm.home}people").text
    assert gm.get("/", headers={"Host": httpx.URL(gm.shared).host}).status_code == 400
    assert gm.share() != gm.shared


def test_a_second_tap_opens_no_second_tunnel_and_stop_ends_it(laptop, gm):
    running = stand_in(laptop.folder)
    assert gm.share() == gm.shared
    assert "Play over the internet" in gm.post("/host/share", {"stop": ""}).text
    assert ends(running)


def test_with_no_internet_the_host_reads_why(laptop):
    host = laptop.host()
    (laptop.folder / "offline").touch()
    host.post("/host/share")
    assert until(lambda: "no such host" in host.get("/host/").text)
    (laptop.folder / "offline").unlink()
    host.post("/host/share", {"stop": ""})


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGKILL], ids=["stopped", "killed"])
def test_it_starts_and_ends_with_scathe(tmp_path, end):
    with Server(tmp_path, "--share", env=cloudflared.install(tmp_path)) as server:
        url = until(lambda: re.search(r"^Internet: (\S+)", server.output, re.M))[1]
        assert "Join a table" in visitor(url).get("/").text
        running = stand_in(tmp_path)
        server.process.send_signal(end)
        assert ends(running)


@pytest.mark.parametrize(("system", "how"), [("win32", "winget"), ("darwin", "brew"), ("linux", "package")])
def test_a_missing_cloudflared_is_answered_with_how_to_get_it_here(monkeypatch, tmp_path, system, how):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tunnel, "sys", type("Elsewhere", (), {"platform": system}))
    tunnel.start("http://127.0.0.1:1")
    trouble = tunnel.state.trouble
    tunnel.stop()
    assert how in trouble


def test_a_tunnel_that_never_connects_is_given_up(monkeypatch, tmp_path):
    (tmp_path / "cloudflared").write_text(f"#!{sys.executable}\nimport time\ntime.sleep(60)")
    (tmp_path / "cloudflared").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(tunnel, "OPENS_WITHIN_SECONDS", 0.1)
    tunnel.start("http://127.0.0.1:1")
    trouble = until(lambda: tunnel.state.trouble)
    tunnel.stop()
    assert "This network may block it" in trouble


def test_a_server_with_a_name_of_its_own_refuses_to_share(tmp_path):
    settings = {"SCATHE_PUBLIC_URL": "https://table.test", "PATH": str(tmp_path)}
    assert "--share is for one laptop" in refusal(*serving(tmp_path), "--share", **settings)

"""The checks that must hold behind a proxy, and the logs that must hold no link."""

import re
import socket
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.browser import Screens
from tests.support.server import NAME, Device
from tests.support.services import Nginx


def test_cookies_are_secure_and_https_is_remembered(site):
    gm = site.sample()
    assert [cookie.secure for cookie in gm.http.cookies.jar] == [True, True]
    assert "max-age" in gm.get("/").headers["Strict-Transport-Security"]


def test_plain_http_is_sent_to_the_public_address(site):
    direct = site.processes[0].url
    assert httpx.get(f"{direct}/host/", trust_env=False).headers["Location"] == f"{site.named_url}/host/"
    assert httpx.get(f"{direct}/healthz", trust_env=False).text == "ok\n"
    plain = httpx.get(f"http://127.0.0.1:{site.nginx.plain_port}/", headers={"Host": NAME}, trust_env=False)
    assert plain.headers["Location"] == f"https://{NAME}/"


def test_another_name_or_site_is_turned_away(site):
    gm = site.sample()
    assert gm.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    assert gm.http.post(f"{gm.home}people/renew", headers={"Origin": site.named_url}).status_code == 403
    for gm.origin in ("https://elsewhere.test", site.named_url.replace("https", "http"), f"https://{NAME}"):
        assert gm.post(f"{gm.home}people/renew").status_code == 403
        with pytest.raises(InvalidStatus):
            gm.connect()


def test_the_screen_stays_awake_and_the_sheet_can_go_on_the_home_screen(browser, site):
    with Screens(browser, site, ignore_https_errors=True) as screens:
        screens.desk()
        phone = screens.phone("Mira")
        phone.add_init_script("navigator.wakeLock.request = async (kind) => (window.kept = kind)")
        phone.reload()
        assert phone.evaluate("window.kept") == "screen"
        found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
        assert found["errors"] == []
        assert found["manifest"]["startUrl"] == phone.url
        for icon in found["manifest"]["icons"]:
            assert Device(site.url).get(httpx.URL(icon["url"]).path).content.startswith(b"\x89PNG")


def test_certbot_can_prove_the_name_while_nginx_runs(site):
    challenge = site.nginx.folder / ".well-known" / "acme-challenge" / "token"
    challenge.parent.mkdir(parents=True)
    challenge.write_text("proof")
    plain = Device(f"http://127.0.0.1:{site.nginx.plain_port}")
    assert plain.get("/.well-known/acme-challenge/token", follow_redirects=False).text == "proof"


TLS = httpx.create_ssl_context(verify=False)


def asking(nginx, request_line, rest):
    connection = TLS.wrap_socket(socket.create_connection(("127.0.0.1", nginx.port), 20))
    connection.sendall(f"{request_line} HTTP/1.1\r\nHost: {NAME}\r\n{rest}".encode())
    return connection


def test_nginx_holds_more_than_debians_383_phones_and_names_each():
    with socket.create_server(("127.0.0.1", 0)) as upstream, ExitStack() as held:
        upstream.settimeout(20)
        nginx = held.enter_context(Nginx(*[upstream.getsockname()[1]] * 2))
        for _ in range(420):
            held.enter_context(asking(nginx, "GET /live", "X-Forwarded-For: untrue\r\n\r\n"))
            assert b"X-Forwarded-For: 127.0.0.1\r\n" in held.enter_context(upstream.accept()[0]).recv(1000)


def test_nginx_passes_a_refusal_on_without_waiting_for_the_body(site):
    with asking(site.nginx, "POST /", "Content-Length: 400000000\r\n\r\nx") as stranger:
        assert stranger.recv(12) == b"HTTP/1.1 413"


def test_no_log_holds_a_link_even_when_its_request_fails(site):
    gm = site.sample()
    move = re.search(r"/move/[\w-]+", gm.post(f"{gm.home}move").text)[0]
    links, visitor = [gm.link("k"), gm.link("join"), move, "/p/1/printed-code"], Device(site.url)
    with site.postgres.connect(site.env["DATABASE_URL"]) as database:
        tables = ("campaigns_seat", "campaigns_campaign", "campaigns_character")
        for table in tables:
            database.execute(f"ALTER TABLE {table} RENAME TO {table}_away")
        failed = [visitor.get(link).status_code for link in links]
        for table in tables:
            database.execute(f"ALTER TABLE {table}_away RENAME TO {table}")
    assert failed == [500] * 4
    logs = "".join(process.output for process in site.processes)
    for process in site.processes:
        process.kill()
    assert [visitor.get(link).status_code for link in links] == [502] * 4
    for link in links:
        _, kind, *_, secret = link.split("/")
        for log in (logs, site.nginx.logs):
            assert f"/{kind}/..." in log
            assert secret not in log

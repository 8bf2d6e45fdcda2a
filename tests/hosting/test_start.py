"""The `scathe` command and manage.py, from nothing."""

import re
import signal
import socket
import stat
import subprocess
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.support.server import (
    MANAGE,
    Device,
    Server,
    free_port,
    listening,
    plain_environment,
    refusal,
    run,
    serving,
    until,
)

ROOT = Path(__file__).parents[2]


def test_the_demo_needs_no_configuration_and_stops_quietly(tmp_path):
    with Server(tmp_path, "--demo", "Pressure", env={"SCATHE_PUBLIC_URL": ""}) as server:
        assert f"Phones: {server.url}\n" in server.output
        assert f"Join: {server.url}/join/" in server.output
        assert "█" in server.output
        assert "Mira" in Device(server.url).get(server.printed("Join")).text
        gm = Device(server.url)
        gm.sit(gm.get(server.printed("GM")))
        assert "Pressure" in server.host().get("/host/").text.partition("New campaign")[0]
        assert Device(server.url).get("/host/").status_code == 403
        assert "That is no longer here" in gm.get("/nothing").text
        assert stat.S_IMODE((tmp_path / "data" / "secret.key").stat().st_mode) == 0o600
        printed = server.output
        with gm.connect():
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(60) == 0
        assert server.output == printed


def test_a_busy_port_gets_one_sentence_and_changes_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"Port {port} is in use" in refusal(*serving(tmp_path / "data"), "--port", port)
    assert not (tmp_path / "data").exists()


def test_a_folder_that_cannot_be_written_gets_one_sentence(tmp_path):
    # Under a file, because permissions do not stop root.
    (tmp_path / "file").touch()
    assert f"cannot keep its data in {tmp_path / 'file' / 'data'}" in refusal(
        *serving(tmp_path / "file" / "data")
    )


def test_a_damaged_database_gets_one_sentence(tmp_path):
    (tmp_path / "scathe.sqlite3").write_text("Not a database. " * 100)
    assert "restore a backup" in refusal(*serving(tmp_path))


def test_an_unknown_rulebook_is_answered_with_the_known_ones(tmp_path):
    ended = run(*serving(tmp_path), "--demo", "chess")
    assert ended.returncode == 2
    assert "thresholds" in ended.stderr


def test_a_logged_server_prints_no_link_and_the_host_can_fetch_and_replace_theirs(tmp_path):
    with Server(tmp_path, "--demo", "--no-links") as server:
        first = run("link", "--data", tmp_path / "data").stdout.partition(":8000")[2].strip()
        host = Device(server.url)
        assert host.get(first).url.path == "/host/"
        second = run("--data", tmp_path / "data", "link", "--replace").stdout.partition(":8000")[2].strip()
        assert host.get("/host/").status_code == 403
        assert host.get(first).status_code == 404
        assert host.get(second).url.path == "/host/"
        assert "/k/" not in server.output
        assert "/join/" not in server.output


def test_no_link_is_printed_into_the_journal(tmp_path):
    server = Server(tmp_path)
    server.log.touch()
    server.env["JOURNAL_STREAM"] = f"{server.log.stat().st_dev}:{server.log.stat().st_ino}"
    with server:
        assert "scathe link" in server.output
        assert "/k/" not in server.output


def test_with_https_the_deployment_checks_are_clean(tmp_path):
    settings = {"SCATHE_DATA": str(tmp_path), "SCATHE_PUBLIC_URL": "https://scathe.example.org"}
    checked = run("check", "--deploy", program=MANAGE, **settings)
    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr


def test_manage_py_migrates_and_serves(tmp_path):
    data, port, log = {"SCATHE_DATA": str(tmp_path)}, free_port(), tmp_path / "log"
    assert "Applying campaigns.0001" in run("migrate", program=MANAGE, **data).stdout
    link = run("link", **data).stdout.partition(":8000")[2].strip()
    command = [*MANAGE, "runserver", "--noreload", f"127.0.0.1:{port}"]
    with log.open("w") as output:
        process = subprocess.Popen(command, env=plain_environment() | data, stdout=output, stderr=output)
    try:
        until(lambda: listening(port), 60)
        gm = Device(f"http://127.0.0.1:{port}")
        gm.get(link)
        with gm.sit(gm.post("/host/sample/thresholds")).connect() as wire:
            assert "error" not in wire.do("fear", change=1)
        assert "GET /k/..." in log.read_text()
        assert link not in log.read_text()
    finally:
        process.kill()
        process.wait()


@pytest.mark.django_db
def test_no_migration_is_missing():
    call_command("makemigrations", check=True, dry_run=True)


def test_the_macs_file_to_double_click_starts_scathe_from_its_own_folder(tmp_path):
    (tmp_path / "uv").write_text('#!/bin/sh\necho "$PWD" "$@"')
    (tmp_path / "uv").chmod(0o755)
    settings = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    said = subprocess.check_output([ROOT / "start-mac.command"], cwd=tmp_path, env=settings, text=True)
    assert said == f"{ROOT} run scathe\n"


def test_the_readmes_commands_and_the_batch_file_suit_their_shells():
    """PowerShell 5.1 has no && or ||, zsh takes a pasted # for an argument, and cmd.exe wants CRLF."""
    commands = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S))
    assert "uv run scathe" in commands
    assert not re.findall(r"&&|\|\||#|^\w+=", commands, re.M)
    assert not re.findall(rb"(?<!\r)\n", (ROOT / "start-windows.bat").read_bytes())

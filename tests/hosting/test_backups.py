"""`scathe backup`, `scathe restore`, and the backup before a migration."""

import gzip
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.utils.crypto import salted_hmac

from tests.support.audit import Ledger
from tests.support.formats import fixtures
from tests.support.load import Load
from tests.support.server import MANAGE, Device, Server, refusal, run


def change(file, sql):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(sql)


def test_a_backup_taken_under_load_is_one_moment_and_replaces_a_ruined_database(tmp_path):
    data, file = tmp_path / "data", tmp_path / "evening?.sqlite3"
    with Server(tmp_path) as server:
        gm = server.sample()
        ledger = Ledger(server, gm)
        with Load(gm, ledger, [gm.connect]) as load:
            load.goes_on()
            [striker] = load.strikers
            before = len(striker.acknowledged)
            assert str(file) in run("backup", file, "--data", data).stdout
            load.goes_on()
        assert "stop it" in refusal("restore", file, "--data", data)
    (data / "scathe.sqlite3").write_text("ruined")

    assert run("--data", data, "restore", file).returncode == 0
    assert len(list(data.glob("backups/before-restore-*.sqlite3"))) == 1
    kept = ledger.commands("striker")
    assert before <= len(kept) < len(striker.acknowledged)
    assert kept == striker.acknowledged[: len(kept)]
    assert len(ledger.sheets(striker.key)) == len(kept) + 1
    with server, gm.connect() as wire:
        assert wire.do("fear", change=1)["seq"] == len(ledger.entries())


@pytest.fixture(scope="module")
def backup(server, tmp_path_factory):
    server.sample()
    folder = tmp_path_factory.mktemp("backup")
    run("--data", server.folder / "data", "backup", folder)
    [file] = folder.iterdir()
    return file


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "not a usable"),
        (lambda file: change(file, "DROP TABLE combat_logentry"), "not a usable"),
        (lambda file: change(file, "UPDATE django_migrations SET name = '9999_later'"), "newer Scathe"),
    ],
    ids=["missing", "cut short", "another program's", "newer"],
)
def test_a_bad_backup_changes_nothing(backup, tmp_path, spoil, words):
    present, spoiled = (
        shutil.copy(backup, tmp_path / "scathe.sqlite3"),
        shutil.copy(backup, tmp_path / "spoiled"),
    )
    spoil(spoiled)
    assert words in refusal("restore", spoiled, "--data", tmp_path)
    assert present.read_bytes() == backup.read_bytes()


def test_a_backup_overwrites_nothing_and_needs_something_to_copy(server, backup, tmp_path):
    assert "already exists" in refusal("backup", backup, "--data", server.folder / "data")
    assert "nothing to back up" in refusal("backup", "--data", tmp_path)
    assert "pg_dump" in refusal("backup", "--data", tmp_path, DATABASE_URL="postgres://127.0.0.1/unused")


def test_a_backup_comes_before_a_migration_and_only_then(server, backup, tmp_path):
    assert not list(server.folder.glob("data/backups/before-upgrade-*"))
    (tmp_path / "data").mkdir()
    older = shutil.copy(backup, tmp_path / "data" / "scathe.sqlite3")
    drops = "".join(f"DROP TABLE combat_{name};" for name in ("logentry", "version", "tablerecord"))
    change(older, f"{drops} DELETE FROM django_migrations WHERE app = 'combat'")
    with Server(tmp_path) as upgraded:
        [taken] = tmp_path.glob("data/backups/before-upgrade-*")
        assert str(taken) in upgraded.output
    with closing(sqlite3.connect(taken)) as database:
        assert database.execute("SELECT DISTINCT app FROM django_migrations").fetchall() == [("campaigns",)]


@pytest.mark.parametrize("how", ["over a ruined database", "by copying the file", "from the first release"])
def test_a_restore_revives_nothing_that_was_revoked_since(tmp_path, how):
    data, file = tmp_path / "data", tmp_path / "earlier.sqlite3"
    with Server(tmp_path) as server:
        gm = server.sample()
        kept, removed, moved = (gm.invite(key) for key in [*gm.keys().values()][:3])
        stream = re.search(r"/k/[^\"]+", gm.post(f"{gm.home}displays/stream").text)[0]
        token = re.search(r"Bearer ([\w-]+)", kept.post(f"{kept.home}tokens", {"name": "Bot"}).text)[1]
        links = [server.printed("Host"), gm.link("join"), stream]
        run("backup", file, "--data", data)
        gm.post(f"{gm.home}people/remove/{removed.home.split('/')[2]}")
        gm.post(f"{gm.home}displays/stream/replace")
        kept.post(kept.home + re.search(r"tokens/\d+/revoke", kept.get(f"{kept.home}tokens").text)[0])
        Device(server.url).post(re.search(r"/move/[\w-]+", moved.post(f"{moved.home}move").text)[0])
        gm.post("/host/link")
        invitation = gm.link("join")
    if how == "from the first release":
        (data / "revoked.jsonl").unlink()
        older = {"DATABASE_URL": f"sqlite:///{file}", "SCATHE_DATA": str(tmp_path / "elsewhere")}
        assert run("migrate", "campaigns", "0002", program=MANAGE, **older).returncode == 0
    else:
        for part in data.glob("scathe.sqlite3-*"):
            part.unlink()
        (data / "scathe.sqlite3").write_text("ruined")
    if how == "by copying the file":
        shutil.copy(file, data / "scathe.sqlite3")
    else:
        assert run("restore", file, "--data", data).returncode == 0
    with server:
        stranger = Device(server.url)
        assert [stranger.get(link).status_code for link in (*links, invitation)] == [404, 404, 404, 200]
        assert [one.get(one.home).status_code for one in (gm, kept, removed, moved)] == [200, 200, 403, 403]
        assert stranger.get("/api/table", headers={"Authorization": f"Bearer {token}"}).status_code == 401


def test_sheets_printed_by_the_first_release_still_seat_their_players(tmp_path):
    (tmp_path / "data").mkdir()
    file = tmp_path / "data" / "scathe.sqlite3"
    file.write_bytes(gzip.decompress((fixtures(1) / "scathe.sqlite3.gz").read_bytes()))
    change(file, "UPDATE campaigns_character SET seat_id = NULL")
    with closing(sqlite3.connect(file)) as database:
        number, campaign, key, invitation = database.execute(
            "SELECT c.id, campaign_id, key, invitation FROM campaigns_character c "
            "JOIN campaigns_campaign ON campaigns_campaign.id = campaign_id WHERE playable"
        ).fetchone()
    signed = (f"{campaign} {key} {salt}" for salt in ("", invitation))
    code = "".join(salted_hmac("paper", text, "key", algorithm="sha256").hexdigest()[:20] for text in signed)
    with Server(tmp_path, env={"SCATHE_SECRET_KEY": "key"}) as server:
        assert Device(server.url).post(f"/p/{number}/{code}").url.path.startswith("/s/")

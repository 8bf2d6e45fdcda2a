"""Two processes behind nginx with TLS, with the GM on one and the player on the other."""

from contextlib import ExitStack

import psutil
import pytest
from msgpack import unpackb
from playwright.sync_api import expect
from redis import Redis
from websockets.exceptions import ConnectionClosed

from combat.live.audience import SEAT_GONE
from tests.support.audit import Ledger, assert_current, read_until_shown, read_up_to
from tests.support.browser import Screens, card, choose, live, tap
from tests.support.pages import assert_fresh
from tests.support.server import refusal, serving, until


def sockets(server):
    held = psutil.Process(server.process.pid).net_connections()
    return sum(one.laddr.port == server.port and one.status == psutil.CONN_ESTABLISHED for one in held)


def test_a_full_hit_in_the_browser_while_redis_and_then_a_process_restart(browser, site):
    with Screens(browser, site, ignore_https_errors=True) as screens:
        desk, phone = screens.desk(), screens.phone("Mira")
        ledger = Ledger(site.processes[0], screens.gm)

        def apart():
            if [sockets(process) for process in site.processes] == [1, 1]:
                return True
            # nginx takes turns, so a new socket soon finds the other process.
            phone.evaluate("dispatchEvent(new Event('online'))")
            live(phone)
            return False

        def hit(left):
            tap(desk, "Mira", "8", "Send")
            choose(phone, "Use armor: take 1 HP")
            for view in (card(desk, "Mira"), phone.locator(".sheet")):
                expect(view).to_contain_text(f"{left} of 6 left")

        until(apart)
        expect(desk.locator("#phones")).to_have_text("1 of 1 phone")
        hit(5)
        site.redis.stop()
        hit(4)
        site.redis.start()
        site.processes[1].kill()
        hit(3)
        site.processes[1].start()
        assert_fresh(desk, phone)
        assert [entry["name"] for entry in ledger.entries()][-6:] == ["hit", "answer"] * 3


def test_who_is_connected_is_shared_and_outlives_neither_socket_nor_process(site):
    gm = site.sample()
    player = gm.invite(gm.keys()["Mira"])
    with site.connect(gm, 0) as desk:
        # Only Redis carries this, so it also shows that the subscriptions come back.
        site.redis.stop()
        site.redis.start()
        with site.connect(player, 1):
            read_until_shown(desk, "1 of 1 phone")
        read_until_shown(desk, "0 of 1 phone")
        with site.connect(player, 1):
            read_until_shown(desk, "1 of 1 phone")
            site.processes[1].kill()
            read_until_shown(desk, "0 of 1 phone")


@pytest.mark.parametrize("act", ["remove", "delete"])
def test_removing_a_player_or_the_campaign_closes_sockets_on_both(site, act):
    gm = site.sample()
    player = gm.invite(gm.keys()["Mira"])
    with site.connect(player, 0) as one, site.connect(player, 1) as other:
        if act == "remove":
            gm.post(f"{gm.home}people/remove/{player.home[3:-1]}")
        else:
            gm.post(f"/host/campaign/{Ledger(site.processes[0], gm).campaign}", {"delete": ""})
        for wire in (one, other):
            with pytest.raises(ConnectionClosed) as closed:
                wire.until("never")
            assert closed.value.rcvd.code == SEAT_GONE


def test_a_ten_count_fires_once(site):
    gm = site.sample("hellsgate")
    corwin, ledger = gm.keys()["Corwin"], Ledger(site.processes[0], gm)
    player = gm.invite(corwin)
    with site.connect(gm, 0) as desk, site.connect(player, 1) as phone:
        assert "error" not in desk.do("set_switches", switches={"ten_count_seconds": 1})
        fell = desk.do("call", targets=[corwin], text="22 Pummel")["seq"]
        for wire in (desk, phone):
            read_up_to(wire, fell + 1)
        # Each process lets any deadline fall before it writes, so a second waking would come before these.
        for wire, name in ((desk, "Corwin the Woken"), (phone, "Corwin")):
            last = wire.do("rename", who=corwin, name=name)["seq"]
        assert [entry["name"] for entry in ledger.entries()[fell:]] == ["tick", "rename", "rename"]
        assert [sheet.get("hp_now", 0) for sheet in ledger.sheets(corwin)][:3] == [22, 0, 1]
        read_up_to(desk, last)
        assert_current(player, phone)


def test_a_process_that_could_not_work_beside_these_is_refused(site, tmp_path):
    shared = site.processes[0].folder / "data"
    assert "REDIS_URL" in refusal(*serving(shared), DATABASE_URL=site.env["DATABASE_URL"])
    assert "SCATHE_SECRET_KEY" in refusal(*serving(tmp_path), **site.env)


def test_redis_has_one_subscription_a_process_and_carries_only_the_seq(site):
    gm = site.sample()
    group, campaign = "scathe__group__processes", Ledger(site.processes[0], gm).campaign
    with ExitStack() as held:
        client = held.enter_context(Redis.from_url(site.redis.url))
        wires = [held.enter_context(site.connect(gm, number % 2, max_queue=None)) for number in range(6)]
        until(lambda: client.pubsub_numsub(group)[0][1] == 2)
        listener = held.enter_context(client.pubsub(ignore_subscribe_messages=True))
        listener.subscribe(group)
        seqs = set()

        def told():
            """The poll would hide it if a command told nobody. Its own messages also list the seats."""
            seqs.add(wires[0].do("fear", change=0)["seq"])
            heard = [unpackb(one["data"]) for one in iter(listener.get_message, None)]
            assert all(one.keys() == {"from", "tables"} for one in heard)
            return any(one["tables"].get(campaign) == {"seq": seq} for one in heard for seq in seqs)

        until(told)

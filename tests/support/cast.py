"""The same people for every test that needs no real server: a GM, a player, another player, a stranger."""

import uuid
from functools import cached_property

from asgiref.sync import async_to_sync
from django.test import Client

from campaigns import devices, links
from campaigns.models import Seat
from combat import new_campaign
from combat.live import rooms
from combat.rules.registry import RULEBOOKS
from tests.support.mirror import Mirror


class Person:
    def __init__(self):
        self.client = Client()

    def sit(self, response):
        assert response.status_code == 302, response.content
        self.home = response.url.partition("?")[0]
        self.seat = Seat.objects.select_related("campaign").get(id=self.home.split("/")[2])
        return self

    def get(self, path=""):
        return self.client.get(self.home + path)

    def post(self, path, data=None):
        return self.client.post(self.home + path, data)

    def page(self, path=""):
        response = self.get(path)
        assert response.status_code == 200
        return response.content.decode()

    def do(self, command, /, command_id=None, age=0, **args):
        """Through the one write path. Returns the entry, or raises the Refusal."""

        async def submit():
            room = await rooms.room(self.seat.campaign_id)
            return await room.submit(self.seat.id, command_id or uuid.uuid4().hex, command, args, age)

        return async_to_sync(submit)()

    def watch(self):
        return Watcher(self)


class Watcher:
    """Stands where a socket would, and keeps every byte that it is sent."""

    def __init__(self, person):
        self.person, self.seat = person, person.seat.id
        self.pass_id = person.seat.passes.get(
            digest=devices.digest(person.client.cookies[devices.COOKIE].value)
        ).id
        self.received = [person.page()]
        self.mirror = Mirror(self.received[0])
        self.closed = None

        async def join():
            await (await rooms.room(person.seat.campaign_id)).presence.join(self)

        async_to_sync(join)()

    async def push(self, seq, html, note=""):
        self.received.append(html)
        self.mirror.apply(html)

    async def close(self, code):
        self.closed = code

    def assert_current(self):
        self.mirror.assert_equals(self.person.page())


class Cast:
    """`player` plays the sample's first character, and `other` its second."""

    def __init__(self, rulebook):
        self.book = RULEBOOKS[rulebook]
        seat = new_campaign.sample(self.book)
        self.campaign = seat.campaign
        self.gm = self.by_link(seat)
        self.stranger = Client()

    def by_link(self, seat):
        person = Person()
        return person.sit(person.client.get(links.seat_link(seat)))

    @property
    def invitation(self):
        self.campaign.refresh_from_db()
        return f"/join/{self.campaign.invitation}"

    def join(self, key=None):
        person = Person()
        person.key = key
        return person.sit(person.client.post(self.invitation, {"pick": key} if key else {"new": ""}))

    @property
    def table(self):
        return rooms.scene_for(self.gm.seat).table

    @property
    def party(self):
        return [character for character in self.table.characters if not character.foe]

    def named(self, name):
        return next(character for character in self.table.characters if character.name == name)

    @cached_property
    def player(self):
        return self.join(self.party[0].key)

    @cached_property
    def other(self):
        return self.join(self.party[1].key)

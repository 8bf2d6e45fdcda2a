"""Taking a campaign out and putting it back, as a browser does."""

import gzip
import json
from urllib.parse import urlsplit

from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns import links
from tests.support.cast import Cast, Person
from tests.support.mirror import parse


@async_to_sync
async def body(response):
    assert response.status_code == 200
    if not response.streaming:
        return response.content
    return b"".join([chunk async for chunk in response.streaming_content])


def export(gm):
    return body(gm.get("export/campaign.json"))


def reports(file):
    host = Client()
    host.get(links.seat_link(links.host_seat()))
    answer = host.post("/host/restore", gzip.compress(file, 1), content_type="application/gzip")
    return [json.loads(line) for line in body(answer).splitlines()]


class Restored(Cast):
    def __init__(self, file):
        outcome = reports(file)[-1]
        assert "link" in outcome, outcome
        self.gm = Person()
        self.gm.sit(self.gm.client.get(outcome["link"]))
        self.campaign = self.gm.seat.campaign


def bring(person, file):
    return person.post("bring", {"file": SimpleUploadedFile("hero.json", file)}).text


def code_of(person, key):
    return urlsplit(parse(person.page(f"paper/{key}")).select_one(".paper header a")["href"]).path

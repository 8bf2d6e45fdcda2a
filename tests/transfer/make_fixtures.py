"""Makes the fixtures of the present format: `python -m tests.transfer.make_fixtures`.

Those of a format are never made again, since their use is to be what an old release wrote.
"""

import gzip
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support import story
from tests.support.formats import FORMATS, RULEBOOKS, fixtures
from tests.support.server import Server


def play(server, rulebook):
    gm = server.sample(rulebook)
    address = f"{gm.home}export/campaign.json"
    made = gm.get(address).json()["log"][0]["changed"]
    party = [key for key, record in made.items() if key.startswith("character") and not record["foe"]]
    gm.invite(party[0])
    with gm.connect() as wire:

        def do(command, **args):
            answer = wire.do(command, **args)
            assert "error" not in answer, answer
            return answer["seq"]

        story.tell(rulebook, party, do)
    return gm.get(address).content


def main():
    made = fixtures(FORMATS[-1])
    made.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder) as server:
            for rulebook in RULEBOOKS:
                (made / f"{rulebook}.json").write_bytes(play(server, rulebook))
        copy = Path(folder) / "copy.sqlite3"
        with closing(sqlite3.connect(Path(folder) / "data" / "scathe.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(copy)])
        (made / "scathe.sqlite3.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))


if __name__ == "__main__":
    main()

"""A fight as it is played, on heavy tables that share no names: no cache is helped by a repeated hit."""

import asyncio
from collections import defaultdict
from random import Random
from statistics import median
from time import perf_counter

from tests.benchmarks import sockets
from tests.benchmarks.tables import HP, Table

TABLES, SECONDS = 20, 5


class Fight:
    def __init__(self, table, number):
        self.table, self.chance, self.times = table, Random(number), defaultdict(list)
        self.foes = [key for key in table.device.keys().values() if key not in table.keys]

    async def timed(self, label, sender, name, /, **args):
        """To the GM and all six phones."""
        table = self.table
        self.times[label].append(await sockets.to_the_last(sender, [table.gm, *table.viewers], name, args))
        answer = await sender.reply
        assert "error" not in answer, answer
        return answer

    async def round(self):
        table, chance, gm = self.table, self.chance, self.table.gm
        foes = chance.sample(self.foes, len(table.keys))
        for hero, phone, foe in zip(table.keys, table.viewers, foes, strict=True):
            await self.timed(
                "hit_on_a_foe", phone, "hit", targets=[foe], amount=f"2d10+{chance.randrange(9)}"
            )
            await self.timed("hope", phone, "hope", who=hero, change=1)
            hit = await self.timed("hit_that_asks", gm, "hit", targets=[hero], amount=chance.randint(1, 30))
            await self.timed(
                "answer", phone, "answer", who=hero, prompt=hit["seq"], slots=chance.randrange(2)
            )
            await self.timed("hope", phone, "hope", who=hero, change=-1)
        await self.timed("healing_of_twelve", gm, "clear", targets=[*table.keys, *foes], amount=HP)
        await self.timed("repair_of_six", gm, "clear", targets=table.keys, track="slots", amount=HP)

    async def play_until(self, moment):
        while perf_counter() < moment:
            await self.round()
        return sum(map(len, self.times.values()))


async def measure(server):
    fights = []
    for number in range(TABLES):
        table = await Table.make(server, 6, furnished=True)
        for place, key in enumerate(table.device.keys().values()):
            await table.do("rename", who=key, name=f"Fighter {number} of {place}")
        fights.append(Fight(table, number))
    await fights[0].play_until(perf_counter() + SECONDS / 2)
    figures = {f"mixed_{label}_ms": median(times) * 1000 for label, times in fights[0].times.items()}
    fights[0].times.clear()
    start = perf_counter()
    commands = await asyncio.gather(*(fight.play_until(start + SECONDS) for fight in fights))
    figures["mixed_commands_a_second"] = sum(commands) / (perf_counter() - start)
    for fight in fights:
        fight.table.close()
    return figures

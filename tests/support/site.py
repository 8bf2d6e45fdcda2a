"""Scathe as a server runs it: two processes on PostgreSQL and Redis, behind nginx with TLS."""

from contextlib import ExitStack

from tests.support.server import Device, Server, free_port
from tests.support.services import Nginx


class Site(ExitStack):
    def __init__(self, folder, postgres, redis):
        super().__init__()
        self.postgres, self.redis = postgres, redis
        self.nginx = Nginx(free_port(), free_port())
        self.url, self.named_url = self.nginx.url, self.nginx.named_url
        self.env = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.url,
            "SCATHE_PUBLIC_URL": self.named_url,
        }
        self.processes = [Server(folder, env=self.env, port=port) for port in self.nginx.upstream]

    def __enter__(self):
        with ExitStack() as starting:
            for part in (self.nginx, *self.processes):
                starting.enter_context(part)
            self.push(starting.pop_all())
        return self

    def revive(self):
        for part in (self.postgres, self.redis, *self.processes):
            if part.process.poll() is not None:
                part.start()

    def host(self):
        device = Device(self.url, origin=self.named_url)
        device.get(self.processes[0].printed("Host"))
        return device

    sample = Server.sample

    def connect(self, device, number, **options):
        """A socket to one process, as nginx would open it."""
        return device.connect(url=self.processes[number].url, **options)

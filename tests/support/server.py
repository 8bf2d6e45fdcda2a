"""A real `scathe` process on loopback, and clients that use it as browsers do."""

import json
import os
import re
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path

import httpx
from websockets.sync.client import connect

# Not localhost, where browsers allow what plain HTTP on a home network does not.
NAME = "table.test"
MANAGE = (sys.executable, str(Path(__file__).parents[2] / "manage.py"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def plain_environment():
    return {
        k: v
        for k, v in os.environ.items()
        if not k.startswith(("DATABASE_URL", "REDIS_URL", "SCATHE_", "DJANGO_", "PYTHONDONTWRITEBYTECODE"))
    }


def run(*arguments, program=(sys.executable, "-m", "scathe"), **env):
    """A command that ends by itself."""
    command = [*program, *map(str, arguments)]
    return subprocess.run(command, env=plain_environment() | env, capture_output=True, text=True, timeout=120)


def refusal(*arguments, **options):
    """The one sentence with which a command gives up."""
    ended = run(*arguments, **options)
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (1, "", 1), ended.stderr
    return ended.stderr


def serving(data):
    """The arguments for a server that is expected to refuse."""
    return "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data", data


def until(condition, seconds=30):
    """Wait for a condition, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


class Server:
    def __init__(self, folder, *options, env=None, port=None, program=(sys.executable, "-m", "scathe")):
        self.folder, self.options, self.program = Path(folder), options, program
        self.port = port or free_port()
        self.url, self.named_url = f"http://127.0.0.1:{self.port}", f"http://{NAME}:{self.port}"
        self.env = plain_environment() | {
            "SCATHE_PUBLIC_URL": self.named_url,
            "SCATHE_COMMANDS_PER_SECOND": "100000",
        }
        self.env |= env or {}
        self.log = self.folder / f"server-{self.port}.log"

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        command = [*self.program, "--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        command += ["--data", str(self.folder / "data"), *self.options]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log, cwd=self.folder)
        deadline = time.monotonic() + 60
        while "Phones: " not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server did not start:\n{self.output}")
            time.sleep(0.01)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    __enter__ = start

    def __exit__(self, *error):
        self.kill()

    @property
    def output(self):
        return self.log.read_text()

    def printed(self, label):
        """The path of the link on a line such as "GM: URL"."""
        return httpx.URL(re.search(rf"^{label}: (\S+)", self.output, re.M)[1]).path

    def host(self):
        device = Device(self.url)
        device.get(self.printed("Host"))
        return device

    def sample(self, rulebook="thresholds"):
        """A new sample campaign. Returns the GM's device."""
        gm = self.host()
        gm.sit(gm.post(f"/host/sample/{rulebook}"))
        return gm


class Device:
    """A cookie jar with a seat."""

    def __init__(self, url, origin=None):
        self.url, self.origin = url, origin or url
        self.http = httpx.Client(
            base_url=url, follow_redirects=True, timeout=60, trust_env=False, verify=False
        )

    def get(self, path, **options):
        return self.http.get(path, **options)

    def post(self, path, data=None, **options):
        if "csrftoken" not in self.http.cookies:
            self.get("/")
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], "Origin": self.origin}
        return self.http.post(path, data=data, headers=headers, **options)

    def sit(self, response):
        assert response.status_code == 200, response.text
        self.home = response.url.path
        return self

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())

    @property
    def socket_url(self):
        return f"{self.url.replace('http', 'ws', 1)}{self.home}live"

    def link(self, kind):
        """For a GM: the path of the invitation ("join") or of their own link ("k")."""
        return re.search(rf'value="[^"]*(/{kind}/[^"]+)"', self.get(f"{self.home}people").text)[1]

    def display_link(self, role="display"):
        """For a GM: the path of the TV's link, or the stream's."""
        return re.findall(r"/k/[\w.-]+", self.post(f"{self.home}displays/{role}").text)[-1]

    def keys(self):
        """For a GM: each character's key, by name."""
        found = re.findall(r'data-target="([^"]+)"[^>]*>([^<]+)<', self.get(self.home).text)
        return {name: key for key, name in found}

    def invite(self, key=None):
        """For a GM: a new device that picks this character, or sits down with none."""
        player = Device(self.url, self.origin)
        return player.sit(player.post(self.link("join"), {"pick": key} if key else {"new": ""}))

    def share(self):
        """For the host: play over the internet. Returns the address."""
        self.post("/host/share")
        return until(lambda: re.search(r'value="(https://[^"]+)"', self.get("/host/share").text))[1]

    def connect(self, **options):
        return Wire(self, **options)


class Wire:
    """A seat's socket. `frames` holds the header and HTML of all that it has read."""

    def __init__(self, device, url=None, **options):
        url = url or device.url
        headers = {"Cookie": device.cookie}
        tls = httpx.create_ssl_context(verify=False) if url.startswith("https:") else None
        self.socket = connect(
            f"{url.replace('http', 'ws', 1)}{device.home}live",
            **{"origin": device.origin, "ssl": tls, "proxy": None, "max_size": None} | options,
            additional_headers=headers,
        ).__enter__()
        self.frames = []
        self.until("snapshot")

    def read(self, timeout=20):
        header, _, html = self.socket.recv(timeout).partition("\n")
        self.frames.append((json.loads(header), html))
        return self.frames[-1]

    def until(self, key):
        while key not in self.read()[0]:
            pass
        return self.frames[-1][0]

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def do(self, command, /, command_id=None, **args):
        self.send(id=command_id or uuid.uuid4().hex, name=command, args=args)
        return self.until("ack")

    def drain(self):
        """Read all that has been pushed so far."""
        self.send(ping=self.frames[-1][0]["n"])
        return self.until("pong")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.close()

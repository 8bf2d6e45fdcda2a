"""PostgreSQL, Redis and nginx, each started on loopback in a folder that is thrown away."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.server import NAME, free_port, listening, until

NGINX_CONF = Path(__file__).parents[2] / "deploy" / "nginx.conf"
HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"


def require(found, advice):
    """Without a program, its tests are skipped with a line on how to get it. In CI they fail."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return found


def program(name, package):
    # Debian keeps these off an ordinary user's PATH.
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    found = shutil.which(name, path=os.pathsep.join(folders))
    return require(found, f"Install {name} (apt install {package}) to run the tests of remote play.")


def certify(folder, name):
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj"
    openssl = [program("openssl", "openssl"), *request.split(), f"/CN={name}"]
    subprocess.run(openssl, check=True, capture_output=True, cwd=folder)


class Service:
    """A context manager. Inside it, `stop` and `start` make an outage that keeps the port and the data."""

    stop_signal = signal.SIGTERM
    as_user = {}

    def __enter__(self):
        self.port = getattr(self, "port", None) or free_port()
        self._folder = tempfile.TemporaryDirectory(prefix="scathe-service-")
        self.folder = Path(self._folder.name)
        self.command = self.prepare()
        return self.start()

    def start(self):
        log = self.folder / "output.log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command, stdout=output, stderr=output, cwd=self.folder, **self.as_user
            )
        until(lambda: self.process.poll() is not None or self.answers(), 60)
        assert self.process.poll() is None, log.read_text()
        return self

    def answers(self):
        return listening(self.port)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def __exit__(self, *error):
        self.stop()
        self._folder.cleanup()


class Postgres(Service):
    # Its immediate shutdown, which is a crash as far as the data is concerned.
    stop_signal = signal.SIGQUIT
    databases = 0

    def prepare(self):
        initdb = Path(program("initdb", "postgresql")).resolve()
        if os.geteuid() == 0:
            # PostgreSQL refuses to run as root.
            self.as_user = {"user": "postgres"}
            shutil.chown(self.folder, "postgres")
        options = ["--username=scathe", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [initdb, *options, "data"], check=True, stdout=subprocess.DEVNULL, cwd=self.folder, **self.as_user
        )
        self.url = f"postgres://scathe@127.0.0.1:{self.port}/postgres"
        return [initdb.with_name("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def connect(self, url=None):
        import psycopg

        return psycopg.connect(url or self.url, autocommit=True)

    def answers(self):
        import psycopg

        try:
            self.connect().close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self):
        """The URL of an empty one."""
        self.databases += 1
        with self.connect() as connection:
            connection.execute(f"CREATE DATABASE scathe{self.databases}")
        return f"{self.url.removesuffix('postgres')}scathe{self.databases}"


class Redis(Service):
    stop_signal = signal.SIGKILL

    def prepare(self):
        self.url = f"redis://127.0.0.1:{self.port}"
        redis = program("redis-server", "redis-server")
        return [redis, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


def nginx_limits():
    """Debian's own, after the command in docs/hosting.md that raises them."""
    debian = "worker_processes auto;\nevents {\n\tworker_connections 768;\n}\n"
    [command] = re.findall(r"^sed -i (.+) /etc/nginx/nginx.conf$", HOSTING.read_text(), re.M)
    return subprocess.check_output(["sed", *shlex.split(command)], input=debian, text=True)


class Nginx(Service):
    """Runs deploy/nginx.conf, with only its name, ports and paths changed, before two ports."""

    def __init__(self, first, second):
        self.upstream, self.port, self.plain_port = (first, second), free_port(), free_port()
        self.url, self.named_url = f"https://127.0.0.1:{self.port}", f"https://{NAME}:{self.port}"

    def prepare(self):
        nginx, site = program("nginx", "nginx"), NGINX_CONF.read_text()
        certify(self.folder, NAME)
        for theirs, ours in {
            "/etc/letsencrypt/live/scathe.example.org": self.folder,
            "/var/www/html": self.folder,
            "/var/log/nginx": self.folder,
            "scathe.example.org": NAME,
            "127.0.0.1:8001 ": f"127.0.0.1:{self.upstream[0]} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{self.upstream[1]} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
        }.items():
            assert theirs in site
            site = site.replace(theirs, str(ours))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; error_log stderr;\n"
            f"{nginx_limits()} http {{ access_log off; {temporary}\n{site}}}"
        )
        return [nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    @property
    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

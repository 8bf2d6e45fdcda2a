"""Debian's WebKit and Firefox, which Playwright cannot drive. One speaks WebDriver, the other Marionette."""

import json
import os
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import httpx

from tests.support.server import free_port, listening, until
from tests.support.services import program, require

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
FIND = """
return [...document.querySelectorAll(arguments[0])].find((found) => {
  const name = (found.getAttribute("aria-label") ?? found.textContent).trim();
  if (!found.getClientRects().length || !name.startsWith(arguments[1])) return false;
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  return found.contains(document.elementFromPoint(x + width / 2, y + height / 2));
});
"""
RECORD_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


class Engine(ExitStack):
    """`call` takes a command's name in Marionette and its path in WebDriver."""

    def spawn(self, *command, **options):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = self.enter_context(subprocess.Popen(command, **quiet | options))
        self.callback(process.terminate)
        return process

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def script(self, source, *arguments):
        return self.call("WebDriver:ExecuteScript", "execute/sync", script=source, args=arguments)

    def open(self, url):
        self.call("WebDriver:Navigate", "url", url=url)

    def watch_for_errors(self):
        self.script(RECORD_ERRORS)

    def find(self, selector, name=""):
        """Waits until a finger could reach it."""
        return until(lambda: self.script(FIND, selector, name))[ELEMENT]

    def tap(self, name, selector="button"):
        found = self.find(selector, name)
        self.call("WebDriver:ElementClick", f"element/{found}/click", id=found)

    def type(self, selector, text):
        found = self.find(selector)
        self.call("WebDriver:ElementClear", f"element/{found}/clear", id=found)
        self.call("WebDriver:ElementSendKeys", f"element/{found}/value", id=found, text=text)

    def shows(self, selector, words):
        read = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return until(lambda: words in self.script(read, selector))


class WebKit(Engine):
    def start(self):
        driver, xvfb = program("WebKitWebDriver", "webkit2gtk-driver"), program("Xvfb", "xvfb")
        browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
        options = {"binary": str(require(browser, "Install webkit2gtk-driver.")), "args": ["--automation"]}
        screen = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
        display = self.spawn(xvfb, *screen, stdout=subprocess.PIPE, text=True).stdout.readline().strip()
        settings = {"DISPLAY": f":{display}", "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        port = free_port()
        self.spawn(
            driver, "--host=127.0.0.1", f"--port={port}", env=os.environ | settings | {"no_proxy": "*"}
        )
        until(lambda: listening(port))
        self.http = self.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
        )
        made = self.call("", "session", capabilities={"alwaysMatch": {"webkitgtk:browserOptions": options}})
        session = self.http.base_url.join(f"session/{made['sessionId']}")
        self.http.base_url = session
        self.callback(self.http.delete, session)

    def call(self, _name, path, **body):
        answer = self.http.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]


class Firefox(Engine):
    def __init__(self, preferences=None):
        super().__init__()
        self.preferences = preferences or {}

    def start(self):
        firefox, port = program("firefox-esr", "firefox-esr"), free_port()
        profile = self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        # Every name is this machine's, so that nothing leaves it.
        settings = {"marionette.port": port, "network.proxy.type": 0, "network.dns.forceResolve": "127.0.0.1"}
        lines = (
            f"user_pref({json.dumps(k)}, {json.dumps(v)});\n"
            for k, v in (settings | self.preferences).items()
        )
        Path(profile, "user.js").write_text("".join(lines))
        self.spawn(firefox, "--headless", "--marionette", "--no-remote", "--profile", profile)
        until(lambda: listening(port), 90)
        self.wire = self.enter_context(socket.create_connection(("127.0.0.1", port), 60)).makefile("rwb")
        self.read()
        self.call("WebDriver:NewSession", "")

    def read(self):
        size = b"".join(iter(lambda: self.wire.read(1) or b":", b":"))
        return json.loads(self.wire.read(int(size)))

    def call(self, name, _path, **body):
        message = json.dumps([0, 1, name, body]).encode()
        self.wire.write(b"%d:%s" % (len(message), message))
        self.wire.flush()
        *_, error, result = self.read()
        assert not error, error
        return result.get("value")

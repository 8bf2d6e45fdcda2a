"""What a TV with Chromium 85 lacks, derived from MDN's browser-compat-data (CC0).

To derive it again: `npm pack @mdn/browser-compat-data`, unpack that, and run
`python -m tests.support.old_tv package/data.json`.
"""

import json
import sys
from pathlib import Path

OLDEST = 85
FILE = Path(__file__).with_name("old_tv.json")
INTERFACES = """
    AbortController AbortSignal CSSStyleSheet Crypto Document DocumentFragment Element Event EventTarget
    FontFaceSet FormData HTMLElement Headers Navigator Node NodeList Request Response URL URLSearchParams
    WebSocket Window
"""


def _newer(feature):
    """Whether only a later Chrome has it in full, under its plain name."""
    statements = feature["__compat"]["support"]["chrome"]
    versions = [
        float(one["version_added"].lstrip("≤"))
        for one in (statements if isinstance(statements, list) else [statements])
        if one["version_added"] not in (False, "preview")
        and one.keys().isdisjoint({"flags", "prefix", "alternative_name", "version_removed"})
    ]
    return bool(versions) and min(versions) > OLDEST


def _names(features):
    return sorted(name for name, one in features.items() if "__compat" in one and _newer(one))


def derive(data):
    css, types = data["css"], data["css"]["types"]
    owners = data["javascript"]["builtins"] | {name: data["api"][name] for name in INTERFACES.split()}
    return {
        "version": data["__meta"]["version"],
        "properties": " ".join(_names(css["properties"])),
        "selectors": " ".join(_names(css["selectors"])),
        "at-rules": " ".join(_names(css["at-rules"])),
        "functions": " ".join(_names(types) + _names(types["color"])),
        "members": {name: " ".join(found) for name, one in owners.items() if (found := _names(one))},
    }


def lacks():
    return json.loads(FILE.read_text())


if __name__ == "__main__":
    FILE.write_text(json.dumps(derive(json.loads(Path(sys.argv[1]).read_bytes())), indent=1) + "\n")

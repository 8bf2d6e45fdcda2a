"""The import box, used as its page uses it."""

from urllib.parse import urlencode

from tests.support.mirror import parse


class Box:
    def __init__(self, person, data, columns=None, kind="", **choices):
        self.person = person
        self.data = data.encode() if isinstance(data, str) else data
        self.choices = {f"column:{name}": field for name, field in (columns or {}).items()} | {"kind": kind}
        self.choices |= choices
        self.response = self._post()
        self.page = parse(self.response.content.decode())

    def _post(self, **more):
        address = f"{self.person.home}import?{urlencode(self.choices | more)}"
        return self.person.client.post(address, self.data, "application/octet-stream")

    def rows(self, section):
        return [row.get_text(" ", strip=True) for row in self.page.select(f"#{section} li")]

    @property
    def refusal(self):
        assert self.response.status_code == 422
        return self.page.get_text().strip()

    def agree(self):
        response = self._post(agree=self.page.select_one("[name=agree]")["value"])
        assert response.status_code == 200, response.content
        return parse(response.content.decode()).h2.get_text()


def imported(cast, data, **options):
    box = Box(cast.gm, data, **options)
    assert box.rows("rejected") == []
    box.agree()
    return box


def in_library(cast, kind, name):
    (found,) = (saved for saved in cast.table.of_kind(kind) if saved.name == name)
    return found

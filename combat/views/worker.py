"""The service worker of a seat. Its address decides what it may serve: that seat's pages, and no other's."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.views.decorators.http import require_safe


@require_safe
def worker(request: HttpRequest, seat: str) -> HttpResponse:
    """The same for every seat, so it needs no pass. It changes with each upgrade, which replaces it."""
    files, script = json.dumps(settings.STATIC_URL), json.dumps(static("hellsgate/worker.js"))
    return HttpResponse(f"self.STATIC = {files};\nimportScripts({script});\n", "text/javascript")

"""What each address needs of a response, and Django 5.2 has no setting for."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect

from campaigns import origins, tunnel

Handler = Callable[[HttpRequest], HttpResponse]
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def guard_headers(view: Handler) -> Handler:
    """Synchronous and last, so that Django runs all the middleware in one thread, with no hop for each."""

    def guarded(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "no-store")
        return response

    return guarded


def keep_to_https(view: Handler) -> Handler:
    """The room may be on plain HTTP while others come through a tunnel, so no one setting would do."""

    def kept(request: HttpRequest) -> HttpResponse:
        if origins.is_shared(request) and not request.is_secure():
            return HttpResponsePermanentRedirect(tunnel.state.url + request.get_full_path())
        response = view(request)
        for cookie in response.cookies.values() if request.is_secure() else ():
            cookie["secure"] = True
        return response

    return kept

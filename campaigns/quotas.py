"""How much a visitor with no seat may do: guessing at codes, and starting campaigns."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from campaigns import origins
from campaigns.access import is_host
from campaigns.models import Campaign

# For everyone but the host, where anyone may create.
MOST_CAMPAIGNS = 1000
NEW_CAMPAIGNS_EACH, NEW_CAMPAIGNS_ALL = 10, 100


class Quota:
    """So many times in so many seconds, for each visitor and for all together, in this process."""

    def __init__(self, name: str, request: HttpRequest, *, each: int, together: int, seconds: int) -> None:
        self._most = {f"{name}:{origins.visitor(request)}": each, name: together}
        self._seconds = seconds

    def used_up(self) -> bool:
        return any(cache.get(key, 0) >= most for key, most in self._most.items())

    def use(self) -> None:
        for key in self._most:
            if not cache.add(key, 1, timeout=self._seconds):
                cache.incr(key)


def _new_campaigns(request: HttpRequest) -> Quota:
    return Quota("campaigns", request, each=NEW_CAMPAIGNS_EACH, together=NEW_CAMPAIGNS_ALL, seconds=3600)


def _refusal(request: HttpRequest) -> str:
    """Why this visitor may not start one now, if there is a reason."""
    if is_host(request):
        return ""
    if Campaign.objects.count() >= MOST_CAMPAIGNS:
        return f"This server holds {MOST_CAMPAIGNS:,} campaigns, and only its host can add more."
    if _new_campaigns(request).used_up():
        each, together = NEW_CAMPAIGNS_EACH, NEW_CAMPAIGNS_ALL
        return f"A visitor may start {each} campaigns an hour, and all together {together}. Try again later."
    return ""


def creating(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For a view whose POST makes a campaign."""

    @wraps(view)
    def counted(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, **parts)
        if reason := _refusal(request):
            context = {"title": "No new campaign just now", "advice": reason}
            return render(request, "pages/error.html", context, status=429)
        response = view(request, **parts)
        if response.status_code < 400 and not is_host(request):
            _new_campaigns(request).use()
        return response

    return counted

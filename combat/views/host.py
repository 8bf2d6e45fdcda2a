"""The host's page: the list of campaigns, and starting a new one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import devices, links, origins, tunnel
from campaigns.access import is_host, may_create, only
from campaigns.forms import NameForm
from campaigns.models import Role, Seat
from campaigns.quotas import creating
from combat import new_campaign
from combat.rules.registry import DEFAULT, RULEBOOKS


@require_http_methods(["GET", "HEAD", "POST"])
@only(may_create)
@creating
def host(request: HttpRequest) -> HttpResponse:
    form = NameForm(request.POST if request.method == "POST" else None)
    book = RULEBOOKS.get(request.POST.get("rulebook", DEFAULT))
    if not book:
        raise Http404
    if form.is_valid():
        ticks = [switch.name for switch in book.switches if isinstance(switch.default, bool)]
        switches = {name: f"{book.key}.{name}" in request.POST for name in ticks}
        return devices.admit(request, new_campaign.create(form.cleaned_data["name"], book, switches))
    context = {"form": form, "books": RULEBOOKS, "chosen": book, "gms": [], "host_link": "", "sharing": None}
    if is_host(request):
        gms = Seat.objects.filter(role=Role.GM).select_related("campaign").order_by("-created")
        first_gms = {gm.campaign_id: gm for gm in gms}.values()
        context["gms"] = sorted(first_gms, key=lambda gm: gm.created, reverse=True)
        context["host_link"] = links.origin(request) + links.seat_link(links.host_seat())
        context["sharing"] = tunnel.state if origins.may_share() else None
    return render(request, "pages/host.html", context, status=400 if form.errors else 200)


@require_POST
@only(may_create)
@creating
def sample(request: HttpRequest, rulebook: str) -> HttpResponse:
    if rulebook not in RULEBOOKS:
        raise Http404
    return devices.admit(request, new_campaign.sample(RULEBOOKS[rulebook]))

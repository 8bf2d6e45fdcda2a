"""What the host does to a campaign as a whole, and to the server."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import devices, links, origins, tunnel
from campaigns.access import is_host, only
from campaigns.erasing import erase
from campaigns.forms import NameForm
from campaigns.models import Campaign
from campaigns.seating import seating_changed


@require_http_methods(["GET", "HEAD", "POST"])
@only(is_host)
def manage(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, id=campaign_id)
    gm = campaign.first_gm
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": campaign.name})
    if "replace_link" in request.POST:
        links.replace_link(gm)
        return redirect(request.path)
    if "delete" in request.POST:
        erase(campaign)
        return redirect("host")
    if form.is_valid():
        Campaign.objects.filter(id=campaign_id).update(name=form.cleaned_data["name"])
        seating_changed(campaign_id, f"The campaign is now called {form.cleaned_data['name']}.")
        return redirect("host")
    context = {"campaign": campaign, "form": form, "gm_link": links.origin(request) + links.seat_link(gm)}
    return render(request, "pages/campaign.html", context, status=400 if form.errors else 200)


@require_POST
@only(is_host)
def replace_host_link(request: HttpRequest) -> HttpResponse:
    host = links.host_seat()
    links.replace_link(host)
    return devices.admit(request, host, "?replaced")


@require_http_methods(["GET", "HEAD", "POST"])
@only(is_host)
def share(request: HttpRequest) -> HttpResponse:
    """Starts and stops the tunnel. The host's page fetches its state from here."""
    if request.method != "POST":
        return render(request, "pages/sharing.html", {"sharing": tunnel.state})
    if "stop" in request.POST:
        tunnel.stop()
    elif origins.may_share():
        tunnel.start(origins.own_url())
    return redirect("/host/#sharing")

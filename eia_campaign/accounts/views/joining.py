"""The two ways to get an account in the browser: the first-run link and an invitation."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from eia_campaign.accounts.access import AUTHORITY_ALONE
from eia_campaign.accounts.commands import AssignSeat, HandOverChair
from eia_campaign.accounts.forms import NewAccountForm
from eia_campaign.accounts.models import HostLink, Invitation, User
from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.writer import locked, run
from variants.models import Layer

BACKEND = "django.contrib.auth.backends.ModelBackend"


def _spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", status=404)


@login_not_required
@never_cache
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """Creates the host's account from the first-run link, and hands him any sample campaign."""
    link = HostLink.objects.filter(token=token)
    if not link.exists() or User.objects.filter(is_superuser=True).exists():
        return _spent_link(request)
    form = NewAccountForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/welcome.html", {"form": form})
    with transaction.atomic():
        deleted, _ = link.delete()
        if not deleted:  # someone else was quicker
            return _spent_link(request)
        form.instance.is_staff = True
        form.instance.is_superuser = True
        host = form.save()
        for sample in Campaign.objects.filter(sample=True, game_master__is_active=False):
            Layer.objects.filter(owner=sample.game_master_id).update(owner=host)
            run(sample.pk, host, AUTHORITY_ALONE, HandOverChair(user=host.username))
    login(request, host, BACKEND)
    return redirect("home")


@login_not_required
@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Gives the seat to whoever is signed in, or to the account that he creates here."""
    invitations = Invitation.objects.open().filter(token=token)
    invited = invitations.select_related("campaign__game_master").first()
    if not invited:
        return _spent_link(request)
    campaign = invited.campaign
    power = invited.power
    account = request.user if isinstance(request.user, User) else None
    form = NewAccountForm(request.POST or None)
    name = campaign.pinned.power_names[power]
    if request.method != "POST" or not (account or form.is_valid()):
        holder = User.objects.filter(seats__campaign=campaign, seats__power=power).first()
        context = {"form": form, "invited": invited, "power": name, "holder": holder}
        return render(request, "accounts/invitation.html", context)
    with transaction.atomic():
        locked(campaign.pk)  # first, since a command that holds it may be about to delete this invitation
        deleted, _ = invitations.delete()
        if not deleted:
            return _spent_link(request)
        player = account or form.save()
        if not campaign.seats.filter(power=power, holder=player).exists():
            run(campaign.pk, player, AUTHORITY_ALONE, AssignSeat(power=power, user=player.username))
    if not account:
        login(request, player, BACKEND)
    if campaign.seats.filter(power=power, needs_briefing=True).exists():
        messages.success(request, f"You now play {name}. The game is under way, so begin with this briefing.")
        return redirect("players:briefing", campaign.pk, power)
    messages.success(request, f"You now play {name}. This is your page: keep it to hand.")
    return redirect("players:power", campaign.pk, power)

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from eia_campaign.api import views
from eia_campaign.api.errors import no_slash

app_name = "api"
campaign = [
    path("", views.OneCampaign.as_view(), name="campaign"),
    path("seats/<slug:power>/", views.Seat.as_view(), name="seat"),
    path("seats/<slug:power>/invitation/", views.SeatInvitation.as_view(), name="invitation"),
    path("state/", views.State.as_view(), name="state"),
    path("figures/", views.Figures.as_view(), name="figures"),
    path("quarter/", views.Quarter.as_view(), name="quarter"),
    path("sealed/", views.Sealed.as_view(), name="sealed"),
    path("log/", views.Log.as_view(), name="log"),
    path("commands/", views.Commands.as_view(), name="commands"),
]
urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path(
        "docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="api/docs.html"), name="docs"
    ),
    path("", include("eia_campaign.api.variants.tables")),
    path("", include("eia_campaign.api.variants.files")),
    path("", include("eia_campaign.api.variants.workshop")),
    path("variants/", views.Variants.as_view(), name="variants"),
    path("variants/<slug:slug>/", views.Variant.as_view(), name="variant"),
    path("calculators/", include("eia_campaign.api.calculators")),
    path("campaigns/", views.Campaigns.as_view(), name="campaigns"),
    path("campaigns/<int:campaign_id>/", include(campaign)),
    path("", include("eia_campaign.api.archiving")),
    path("", include("eia_campaign.api.board")),
    path("", include("eia_campaign.api.clock")),
    path("", include("eia_campaign.api.companions")),
    path("", include("eia_campaign.api.drafts")),
    path("", include("eia_campaign.api.exports")),
    path("", include("eia_campaign.api.dice")),
    path("", include("eia_campaign.api.figures")),
    path("", include("eia_campaign.api.gazette")),
    path("", include("eia_campaign.api.letters")),
    path("", include("eia_campaign.api.map")),
    path("", include("eia_campaign.api.notices")),
    path("", include("eia_campaign.api.own_board")),
    path("", include("eia_campaign.api.places")),
    path("", include("eia_campaign.api.player.awaiting")),
    path("", include("eia_campaign.api.player.diplomacy")),
    path("", include("eia_campaign.api.player.news")),
    path("", include("eia_campaign.api.reports")),
    re_path(r"[^/]$", no_slash, name="no_slash"),
]

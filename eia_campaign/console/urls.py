from django.urls import path

from eia_campaign.console.views import adopting, box, console, home, seats

app_name = "console"
urlpatterns = [
    path("new/", home.new_campaign, name="new"),
    path("sample/", home.sample, name="sample"),
    path("<int:campaign_id>/", console.console, name="console"),
    path("<int:campaign_id>/do/", console.actions, name="actions"),
    path("<int:campaign_id>/rules/change/", adopting.adopt, name="adopt"),
    path("<int:campaign_id>/box/", box.box, name="box"),
    path("<int:campaign_id>/seats/", seats.seats, name="seats"),
    path("<int:campaign_id>/seats/<slug:power>/invitation/", seats.invite, name="invite"),
]

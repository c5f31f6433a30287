from django.urls import path

from eia_campaign.web.game_master.views import adopting, box, console, exports, home, mid_game_start, seats

app_name = "console"
urlpatterns = [
    path("new/", home.new_campaign, name="new"),
    path("import/", exports.import_page, name="import"),
    path("<int:campaign_id>/export/", exports.export_page, name="export"),
    path("figures/", box.my_figures, name="my_figures"),
    path("sample/", home.sample, name="sample"),
    path("<int:campaign_id>/", console.console, name="console"),
    path("<int:campaign_id>/do/", console.actions, name="actions"),
    path("<int:campaign_id>/rules/change/", adopting.adopt, name="adopt"),
    # It stands where the command's plain form would, so every link to the command leads here.
    path("<int:campaign_id>/do/position.set/", mid_game_start.take_in, name="take_in"),
    path("<int:campaign_id>/box/", box.box, name="box"),
    path("<int:campaign_id>/seats/", seats.seats, name="seats"),
    path("<int:campaign_id>/seats/<slug:power>/invitation/", seats.invite, name="invite"),
]

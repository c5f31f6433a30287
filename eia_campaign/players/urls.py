from django.urls import include, path

from eia_campaign.players.views import acting, battles, forces, log, politics, power, public, quarter, tables

app_name = "players"
urlpatterns = [
    path("powers/<slug:power>/", power.power_page, name="power"),
    path("powers/<slug:power>/totals/<slug:total>/", power.statement, name="statement"),
    path("powers/<slug:power>/forces/", forces.forces, name="forces"),
    path("quarter/", quarter.quarter, name="quarter"),
    path("powers/<slug:power>/quarter/", quarter.quarter, name="sheet"),
    path("powers/<slug:power>/charts/", quarter.charts, name="charts"),
    path("battles/", battles.battles, name="battles"),
    path("battles/<slug:key>/", battles.report, name="report"),
    path("leaders/<slug:key>/", battles.career, name="career"),
    path("do/<str:type>/", acting.act, name="act"),
    path("log/", log.log, name="log"),
    path("log/<int:seq>/", log.entry, name="entry"),
    path("rulings/", log.rulings, name="rulings"),
    path("past/", log.past, name="past"),
    path("calendar/", tables.calendar, name="calendar"),
    path("leaders/", tables.leaders, name="leaders"),
    path("minors/", tables.minors, name="minors"),
    path("politics/", politics.politics, name="politics"),
    path("council/", politics.council, name="council"),
    path("rules/", tables.rules, name="rules"),
    path("figures/", tables.figures, name="figures"),
    path("chart/", tables.chart, name="chart"),
    path("", include("eia_campaign.players.views.dice")),
    path("", include("eia_campaign.players.views.gazette")),
    path("public/", public.public, name="public"),
    path("public/chart/", public.public, {"chart": True}, name="public_chart"),
]

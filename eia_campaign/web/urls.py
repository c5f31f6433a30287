"""The addresses within one campaign, other than the game master's own."""

from django.urls import include, path

from eia_campaign.web.actions.page import act, act_in_empires
from eia_campaign.web.actions.pages.ending_a_turn import end_turn
from eia_campaign.web.player import battle, deputy, forces, money, power
from eia_campaign.web.public import campaign
from eia_campaign.web.shared.views import battles, citations, clock, log, politics, quarter, sea, tables

app_name = "players"
urlpatterns = [
    path("powers/<slug:power>/", power.power_page, name="power"),
    path("powers/<slug:power>/totals/<slug:total>/", power.running_total, name="statement"),
    path("powers/<slug:power>/forces/", forces.forces, name="forces"),
    path("powers/<slug:power>/money/", money.money, name="money"),
    path("quarter/", quarter.quarter, name="quarter"),
    path("powers/<slug:power>/quarter/", quarter.quarter, name="sheet"),
    path("powers/<slug:power>/charts/", quarter.charts, name="charts"),
    path("clock/", clock.clock, name="clock"),
    path("powers/<slug:power>/ready/", clock.ready, name="ready"),
    path("powers/<slug:power>/orders/", clock.orders, name="orders"),
    path("powers/<slug:power>/deputy/", deputy.deputy, name="deputy"),
    path("powers/<slug:power>/deputy/<str:type>/", deputy.deputy, name="deputy_answer"),
    path("battles/", battles.battles, name="battles"),
    path("battles/sea-<int:number>/", sea.sea_battle, name="sea_battle"),  # before the reports of battles on land
    path("battles/<slug:key>/", battle.report, name="report"),
    path("leaders/<slug:key>/", battles.career, name="career"),
    path("do/quarter.answer/", act_in_empires, {"type": "quarter.answer"}, name="plan"),
    path("do/turn.done/", end_turn, name="end_turn"),
    path("", include("eia_campaign.web.turn.urls")),
    path("", include("eia_campaign.web.deals.views")),
    path("do/<str:type>/", act, name="act"),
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
    path("rule/", citations.cited, name="cited"),
    path("figures/", tables.figures, name="figures"),
    path("chart/", tables.chart, name="chart"),
    path("", include("eia_campaign.web.shared.views.dice")),
    path("", include("eia_campaign.web.shared.views.turns")),
    path("", include("eia_campaign.web.shared.views.sieges")),
    path("", include("eia_campaign.web.diplomacy.views")),
    path("", include("eia_campaign.web.gazette.views")),
    path("", include("eia_campaign.web.reports.urls")),
    path("", include("eia_campaign.web.map.views")),
    path("", include("eia_campaign.web.board.own.views")),
    path("", include("eia_campaign.web.board.urls")),
    path("", include("eia_campaign.web.letters.urls")),
    path("public/", campaign.public, name="public"),
    path("public/chart/", campaign.public, {"chart": True}, name="public_chart"),
]

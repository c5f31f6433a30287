"""Warnings of a march that is too long, or that enters a country without war or access."""

from eia_campaign.rules.base.orders.rows import Order
from eia_campaign.rules.base.orders.warnings import warnings_for
from tests.rules.ordering import FRENCH, enlist, position_of, staged

PIECES = FRENCH | {
    "foot": ("Paris", "corps", None, None, {"infantry": 5, "cavalry": 1}),
    "riders": ("Paris", "corps", None, None, {"cavalry": 2}),
    "cossack": ("Paris", "cossacks", None, None, {"cossacks": 1}),
    "lost": ("Atlantis", "corps", None, None, {"infantry": 1}),
    "guest": ("Berlin", "corps", None, None, {"infantry": 1}),
}


def warner(game, by="gm"):
    position = staged(position_of(game, by), pieces=PIECES)

    def warned(piece, to, *others, **more):
        order = Order.model_validate({"rows": [{"piece": piece, "to": to, **more}, *others]})
        return " ".join(warnings_for(position, "france", order).get(piece, ()))

    return warned


def test_each_arm_has_its_own_longest_march(game):
    warned = warner(game)

    # From Paris it is 390 km to Lyon, 590 to Toulouse and 690 to Toulon.
    assert not warned("foot", "Lyon")
    assert warned("foot", "Toulouse") == (
        "That is about 590 km. The most for infantry in a month is 500 km, by our estimate."
    )
    assert not warned("foot", "Toulouse", forced_march=True)
    assert "infantry on a forced march in a month is 650 km" in warned("foot", "Toulon", forced_march=True)
    assert not warned("riders", "Toulon")
    assert "for cavalry" in warned("riders", "Paris", via=["Lyon"])
    assert not warned("cossack", "Paris", via=["Lyon"])
    assert not warned("toulon", "English Channel", via=["Gulf of Cadiz"])
    assert "for a fleet" in warned("toulon", "Gulf of Finland", via=["Gulf of Cadiz"])


def test_an_entered_figure_is_the_limit_to_the_kilometre(game):
    game.do("figure.enter", figure="march.infantry", value=390)
    assert not warner(game)("foot", "Lyon")

    game.do("figure.enter", figure="march.infantry", value=389)
    assert warner(game)("foot", "Lyon").endswith("in a month is 389 km.")


def test_what_the_map_cannot_measure_is_not_counted(game):
    warned = warner(game)

    assert not warned("lost", "Toulon")
    assert not warned("foot", "Lyon", via=["Atlantis", "Provence"])
    assert not warned("marines", "Brest", {"piece": "toulon", "to": "Brest", "carries": ["marines"]})
    assert not warned("no-such-piece", "Moscow")


def test_a_power_is_entered_only_by_war_or_access(seated):
    def warned():
        return warner(seated, "fran")("lost", "Berlin", via=["Magdeburg"])

    once = "Magdeburg is on Prussia's soil. France is not at war with Prussia, and has no access."
    assert warned() == once
    seated.ally("france", "prussia")
    seated.do("access.grant", power="france", to="prussia")
    assert warned() == once
    seated.do("access.grant", power="prussia", to="france")
    assert not warned()
    seated.war("france", "prussia")
    assert not warned()


def test_a_neutral_is_entered_only_by_war(game):
    assert warner(game)("lost", "Lisbon") == "Lisbon is in neutral Portugal, on which France has not declared war."

    game.declare("france", "portugal")

    assert not warner(game)("lost", "Lisbon")


def test_troops_may_stay_where_they_are_or_march_out_and_a_fleet_may_lie_off_any_port(game):
    warned = warner(game)

    assert not warned("guest", "Berlin area")
    assert "Prussia" not in warned("guest", "Strasbourg", via=["Magdeburg"])
    assert "Prussia's soil" in warned("guest", "Magdeburg")
    assert "neutral Portugal" in warned("toulon", "Lisbon")
    assert not warned("toulon", "Lisbon", stance="sea")
    assert not warned("toulon", "Brest", via=["Lisbon"])


def test_an_order_goes_through_and_only_its_own_power_reads_the_warning(seated):
    key = enlist(seated, "france", PIECES, "foot")["foot"]
    order = {"by": "fran", "power": "france", "rows": [{"piece": key, "to": "Toulouse", "feeding": "none"}]}

    def warnings(entry):
        return [change.text for change in entry.changes if change.text.startswith("Warning for Corps at Paris: That")]

    assert warnings(seated.do("orders.send", preview=True, **order))
    assert warnings(seated.do("orders.send", **order))
    assert seated.state()["pieces"][key]["at"] == "toulouse"
    assert not warnings(seated.member("otto").entry(seated.seq))

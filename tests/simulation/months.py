"""What the table does in a month, phase by phase."""

from eia_campaign.rules.empires.picks import accounts
from tests.driver import POWERS
from tests.simulation.answers import answer_all
from tests.simulation.deals import bargain, see_to_promises
from tests.simulation.land import on_land
from tests.simulation.sea import at_sea
from tests.simulation.sheets import reinforcement


def play_month(table):
    """Ends with the next month open, or an earlier one if the game master has rewound."""
    phases = {"political": politics, "reinforcement": reinforcement, "naval": at_sea, "land": on_land}
    month = table.position.month
    while table.position.month == month and not table.position.clock.finished:
        answer_all(table)
        phases.get(table.position.clock.phase, quarter)(table)
        answer_all(table)
        if table.wants("reverse", 0.03):
            reverse(table)
        if table.wants("rewind", 0.01) and rewind(table):
            return
        assert table.do("advance"), table.last_refusal


def politics(table):
    if table.chance(0.2):
        table.do("round.declarations")
        answer_all(table)
    power = table.one_of(POWERS)
    other = table.other_than(power)
    if table.wants("war.declare", 0.3 if len(table.wars()) < 3 else 0.02):
        table.do("war.declare", power, power=power, on=other)
    elif table.chance(0.15):
        table.do("alliance.offer", power, power=power, to=other)
    elif table.chance(0.1) and (ally := table.one_of(table.position.allies(power))):
        table.do("alliance.break", power, power=power, with_=ally)
    elif table.chance(0.15) and (minor := table.one_of(table.minors(power))):
        if table.chance(0.6):
            table.do("minor.free", power, minor=minor)
        else:
            table.do("minor.cede", power, minor=minor, to=other)
    answer_all(table)
    if len(table.rows("minor_wars")) < 2 and table.wants("minor.peace", 0.1):
        attack_a_minor(table, table.one_of(POWERS))
    for pair in table.wars():
        make_peace(table, *table.random.sample(pair, 2))
    bargain(table)


def attack_a_minor(table, power):
    if minor := table.one_of(table.minors(None)):
        table.do("war.declare", power, power=power, on=minor)
        answer_all(table)


def make_peace(table, loser, victor):
    # The first peace waits until troops have crossed a border, so that some must be sent home.
    if table.done["siege.set"] and table.wants("peace.make", 0.06):
        peace = table.one_of(["informal", "conditional", "unconditional"])
        table.do("peace.make", power=loser, with_=[victor], peace=peace)
    elif table.chance(0.02):
        table.do("peace.sue", loser, power=loser)
    answer_all(table)


def quarter(table):
    see_to_promises(table)
    giver = table.one_of(POWERS)
    table.do("gift", giver, from_=giver, to=table.other_than(giver), amount=table.random.randint(1, 24) / 2)
    for treasury in accounts(table.position):
        if "/" not in treasury or table.chance(0.3):
            purchases = {
                unit: table.random.randint(0, most) for unit, most in (("infantry", 8), ("cavalry", 1), ("ship", 1))
            }
            table.do("quarter.buy", treasury.partition("/")[0], account=treasury, purchases=purchases)


def recent_entry(table, most):
    return max(table.campaign.seq - table.random.randint(0, most), table.seated_at)


def reverse(table):
    seq = recent_entry(table, table.one_of([3, 60]))
    if seq > table.seated_at:
        table.do("reverse", seq=seq, reason="A slip")
    answer_all(table)


def rewind(table):
    """Never to the middle of ending a month, which no page offers."""
    entry = table.campaign.entries.get(seq=recent_entry(table, 60 if table.done["rewind"] else 10))
    return not entry.read().closes_a_month and table.do("rewind", to_seq=entry.seq, reason="A slip")


def hold_council(table):
    answer_all(table)
    if table.nebo:
        assert table.state.document["council"]["now"]["closed"]

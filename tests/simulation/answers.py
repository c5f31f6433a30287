"""How the table answers what is due. A question that nobody can answer fails the run."""

from collections import Counter

from eia_campaign.rules.base.combat.on_record import troops_in
from eia_campaign.rules.base.combat.state import BATTLES
from eia_campaign.rules.base.combat.tactics import TACTICS
from eia_campaign.rules.base.forces.losses import LOSSES, cells
from eia_campaign.web.actions.guide import guide_for
from tests.driver import POWERS
from tests.rules.nebo.council import LISTS

LEFT_OPEN = ("figure/", "targets", "overspent/", "envelopes", "won")
# These are seen to in their own phase, unless play waits for them. The quarter pays a debt by itself.
MAY_WAIT = ("arrival", "unexplained", "siege", "capital", "conquest", "lapse", "debt", "deal", "promise")
MOST_TRIES = 30


def answer_all(table):
    """Answers until nothing is left but what may wait."""
    failed = Counter()
    for _ in range(500):
        items = [item for item in table.position.due() if is_pressing(item)]
        if not items:
            assert not table.rows("battles"), "a battle awaits nobody"
            assert not table.rows("sea_battles"), "a battle at sea awaits nobody"
            return
        # One answer may have to wait for another, as a battle does for its losses.
        item = min(items, key=lambda each: (failed[each.id], not each.id.startswith("loss/")))
        assert failed[item.id] < MOST_TRIES, f"nobody can answer “{item.why.text}”: {table.last_refusal}"
        if give(table, choose(table, item, failed[item.id])):
            failed.clear()
        else:
            failed[item.id] += 1
    raise AssertionError(f"the answers never end: “{item.why.text}”")


def is_pressing(item):
    may_wait = item.id.startswith(LEFT_OPEN) or (item.kind in MAY_WAIT and not item.question)
    return bool(item.answers) and not may_wait


def due(table, kind):
    return [item for item in table.position.due() if item.kind == kind]


def choose(table, item, failures=0):
    """The players answer if they can. The first answer is the usual one, but each gets its turn."""
    answers = [answer for answer in item.answers if answer.power] or item.answers[:1]
    if failures >= MOST_TRIES // 2:
        return answers[failures % len(answers)]
    untried = [answer for answer in answers if not table.done[answer.type_name]]
    if untried and table.chance(0.5):
        return table.one_of(untried)
    return answers[0] if table.chance(0.5) else table.one_of(answers)


def give(table, answer):
    return table.do(answer.type_name, answer.power, **{**answer.fields, **fill(table, answer)})


def fill(table, answer):
    """The fields of an answer that its button leaves open."""
    filler = FILLERS.get(answer.type_name)
    return filler(table, answer) if filler and not answer.one_tap else {}


def tactic(table, answer):
    battle = table.rows("battles")[table.rows("rounds")[answer.fields["round"]]["about"]]
    role = "attacker" if answer.power in battle["attacker"]["powers"] else "defender"
    return {"tactic": table.one_of(TACTICS[role]), "flank": table.random.randint(1, 5)}


def troops(table, answer):
    battle = table.rows("battles")[answer.fields["battle"]]
    country = answer.power
    for force in (battle["attacker"], battle["defender"]):
        if force["powers"][0] == answer.power:
            country = force.get("minor", country)
    leader = table.leader_of(country) if table.chance(0.7) else None
    leaders = {"leaders": [leader] if leader else []}
    corps = list(table.ashore(country))
    if corps and table.chance(0.8):
        return leaders | {"pieces": table.random.sample(corps, min(len(corps), table.random.randint(1, 3)))}
    fought = table.state[BATTLES, answer.fields["battle"]]
    if answer.type_name == "battle.muster" and troops_in(table.position, fought, answer.power):
        return {"all_there": True}
    factors = {"infantry": table.random.randint(4, 30), "cavalry": 2}
    return leaders | {"corps": table.random.randint(1, 2), "factors": factors}


def fleets(table, answer):
    battle = table.rows("sea_battles")[answer.fields["battle"]]
    lines = (battle["attacker"], battle["defender"])
    is_on_paper = any(line["power"] == answer.power and not line["fleets"] for line in lines)
    return {"ships": f"{table.random.randint(5, 30)} {table.random.randint(5, 30)}"} if is_on_paper else {}


def losses(table, answer):
    loss = table.state[LOSSES, answer.fields["loss"]]
    there = [cell for cell, count in cells(table.position, loss).items() for _ in range(count)]
    table.random.shuffle(there)
    there.sort(key=lambda cell: not loss.must.get(cell.partition(".")[2]))
    taken = Counter()
    worth = 0
    while there and worth < loss.count - 1e-9:
        cell = there.pop(0)
        taken[cell] += 1
        worth += 1 / loss.per_loss.get(cell.partition(".")[2], 1)
    return {"take": dict(taken)}


def term_details(table, answer):
    offered = guide_for(answer.command).narrow(table.position, answer.fields)
    leader, minor = (table.one_of(offered.get(name) or ()) for name in ("leader", "minors"))
    details = {"details": "As agreed"} if "details" not in offered else {}
    return details | ({"leader": leader.key} if leader else {}) | ({"minors": [minor.key]} if minor else {})


def army_from_the_box(table, answer):
    is_listed = table.position.rulebook.minor[answer.fields["minor"]].has_army
    return {} if is_listed or table.chance(0.3) else {"infantry": table.random.randint(2, 8), "cavalry": 1}


def declarations(table, answer):
    return {"on": [table.other_than(answer.power)] if table.chance(0.02) else []}


FILLERS = {
    "answer.declarations": declarations,
    "answer.peace": lambda table, answer: {"peace": table.one_of(["conditional", "unconditional", None])},
    "answer.vote": lambda table, answer: {"vote": table.other_than(answer.power)},
    "answer.tactic": tactic,
    "battle.muster": troops,
    "battle.reinforce": troops,
    "battle.retreat": lambda table, answer: {"to": table.town_of(answer.power)},
    "council.verdict": lambda table, answer: {tier: table.chance(0.5) for tier in LISTS},
    "losses.take": losses,
    "minor.control": lambda table, answer: {"powers": table.random.sample(POWERS, 2)},
    "minor.pass": lambda table, answer: {"to": table.other_than(answer.power)},
    "minor.place": army_from_the_box,
    "naval.engage": fleets,
    "peace.pick": term_details,
}

"""What the workshop calls each setting of a rule, and what its words stand for. Its type is the rule's to declare."""

from dataclasses import dataclass, replace

from pydantic.fields import FieldInfo


@dataclass(frozen=True)
class Words:
    label: str
    names: str = ""
    """What its value names, such as a power or a leader."""
    key: str = ""
    """For a table: what its first column names."""
    value: str = "Number"
    """For a table: the heading of its second column."""
    least: int = -1000
    dispensable: bool = False
    """It only favours or burdens whom it names, so the rule works without him."""


W = Words
# By the setting's name, or by rule and name where rules differ.
SETTINGS = {
    "power": W("Power", "power"), "powers": W("Powers", "power"), "leader": W("Leader", "leader"),
    "minors": W("Minors", "minor"), "phase": W("In the phase", "phase"), "phases": W("In the phases", "phase"),
    "name": W("Name"), "money": W("Money each quarter ($)"), "points": W("Political points"),
    "base.months/phases": W("Phases"), "key": W("Phase", "word"), "steps": W("Steps"),
    "base.months/months": W("Only in these months (none means all)", "month"),
    "emperor": W("The leader whose battles count extra", "leader", dispensable=True),
    "admiral": W("The admiral whose battles count extra", "leader", dispensable=True),
    "at_once": W("Paid at once: the home income is divided by", least=1),
    "in_instalments": W("Paid in instalments: it is divided, each quarter, by", least=1),
    "leaves": W("Values that it leaves to other rules"),
    "beyond_europe": W("Minors outside Europe", "minor", dispensable=True),
    "sieges": W("Sieges"), "place": W("City"), "besieger": W("Besieger", "power"),
    "base.opening-sieges/defender": W("Defender", "power"),
    "multiple": W("How many times the enemy's cavalry it takes", least=1), "table": W("Combat table", "table"),
    "terrain": W("Terrain", key="terrain"), "attacker": W("Attacker's casualty level"),
    "defender": W("Defender's casualty level"), "morale": W("Morale level"), "flank": W("Flank's arrival"),
    "bombardment": W("Guns can bombard"), "specialities": W("National specialities"),
    "tactics": W("With the tactics", "tactic"), "base.combat/against": W("Against", "tactic"), "die": W("Die"),
    "late_flank": W("Bonus to a flank's arrival in the last round"),
    "flank_against_defend": W("Bonus to a flank's arrival against Defend"),
    "withdraw_against": W("Bonus to a withdrawal", key="tactic"), "most_die": W("Largest bonus to the die"),
    "guard": W("The guard may be committed"),
    "lost_in": W("Minors lost when status falls", key="zone", value="It loses those that are"),
    "sequences": W("Order of moving", "order", "phase", "Powers in order. The one that picks its place stands last",
                   dispensable=True),
    "kinds": W("Kinds of peace", key="short name"), "formal": W("It is a formal peace"),
    "unconditional": W("It is unconditional"), "surrender": W("It is a surrender"),
    "blocks": W("Terms of list A that the weaker side picks first", least=0), "picks": W("Terms picked", least=0),
    "lists": W("From the lists", "lists"), "price": W("Points for the power that makes it", "points"),
    "price_for_each": W("Those count for each enemy"), "enemy_price": W("Points for each enemy", "points"),
    "saves_manpower": W("Powers that may save manpower", "power", dispensable=True),
    "winter": W("Winter months", "month"),
    "deducts": W("The power that may deduct from an enemy", "power", dispensable=True),
    "share": W("It may deduct its own points divided by", least=1),
    "modifiers": W("Modifiers to the repercussions roll"), "honors": W("Honors of war"),
    "nebo.sieges/surrender": W("Surrender"), "strong_fortress": W("Strong fortress"),
    "weak_fortress": W("Weak fortress"), "open_city": W("Open city"),
    "strong_from": W("Fleches that make a fortress strong", least=0),
    "fortress_first": W("The fortress's modifier comes before the outcome's"),
    "leader_die": W("Assault die, with a leader inside"), "port_die": W("Assault die, against an open port"),
    "lost_a_fleche": W("Losses for each fleche", least=0),
    "option": W("Option"), "timing": W("Beaten leaders are judged each"),
    "hit_from": W("Option A: corps with which a defeat counts", least=0),
    "removed_on": W("Option B: removal", key="from so many corps", value="On a roll of at least"),
    "per_fleet": W("Modifier for each fleet after the first"),
    "forces": W("Home guards", key="power"), "militia": W("Militia", least=0),
    "up": W("Points for standing it up"), "down": W("Points for standing it down"), "cite": W("Source"),
    "at_start": W("The garrisons are there at the start"), "anatolia": W("Anatolia's cities get one more"),
    "before": W("Infantry for each manpower, at first", least=0), "after": W("And later", least=0),
    "changes": W("It changes in"), "without": W("Leave those minors out"),
    "also_counts": W("Minors that a power's manpower includes", "minor", "power", "Minor", dispensable=True),
    "per_dollar": W("Upkeep", key="unit", value="Factors for $1", least=1),
    "dear_infantry": W("Powers whose infantry is dearer", key="power", value="Factors for $1", least=1,
                       dispensable=True),
    "prices": W("Prices", key="morale", value="Price ($)", least=0),
    "marriage": W("Further points for a breach after a marriage"),
    "ban_months": W("Months without war after a breach", least=0),
    "most_subordinates": W("Subordinates that count", key="seniority", least=0),
    "corps_each": W("Corps that each subordinate adds", least=0), "free_cavalry": W("Free cavalry corps", least=0),
    "corps_a_point": W("Corps over the limit for each point lost", least=1),
    "nebo.envelopes/points": W("Points for a condition", key="list"),
    "samples": W("Suggested conditions", key="list", value="Conditions"), "vote": W("The council votes"),
    "large": W("A gift is large from ($)", least=0), "per_point": W("Morale for each point of status modifier"),
    "france": W("The power that gains by declaring", "power", dispensable=True), "gain": W("Its points"),
    "britain": W("The power that loses by declaring", "power", dispensable=True), "loss": W("Its points"),
    "unprovoked": W("Points for the victim of an unprovoked declaration"),
    "capitals": W("Capitals", key="minor", value="City"), "sultan": W("The power that rules them", "power"),
    "size": W("Size of a Europeanized corps", "size"), "months": W("Months that Europeanizing takes", least=0),
    "1796.arab-states/morale": W("Morale once Europeanized", least=1),
    "withdrawal": W("Strategic rating with which cavalry alone withdraws", least=0),
    "besieged_over": W("Under siege, one loss is cavalry if there are more than", least=0),
    "rough_over": W("In rough terrain, one is cavalry if there are more than", least=0),
    "eliminate": W("He is simply eliminated"), "corps": W("The corps that waits"),
    "delegate": W("The ally that may act in its place", "power"), "against": W("Against", "power"),
    "rival": W("His rival", "leader"), "dies": W("He dies in"),
    "recalled_by": W("He is recalled if his rival is removed by"),
    "corps_beaten": W("Enemy corps to beat, for each step up", least=1),
    "ports": W("Ports", key="short name"), "region": W("Minor or province"), "nation": W("Home nation"),
    "base.national-modifiers/powers": W("Powers, in the order of each minor's numbers", "order", dispensable=True),
    "month": W("Paid in", "month"), "poles": W("The minor with trained infantry", "minor"),
}  # fmt: skip


def words_for(rule: str, setting: str, declared: FieldInfo | None = None) -> Words:
    """A field's own title outranks the label that other rules give to a setting of its name."""
    if listed := SETTINGS.get(f"{rule}/{setting}"):
        return listed
    usual = SETTINGS.get(setting) or Words(setting.replace("_", " ").capitalize())
    return replace(usual, label=declared.title) if declared and declared.title else usual

"""Which rules a campaign cannot do without, and which lean on others. The switches and the checker both ask here."""

# The rest of the base game leans on none of these.
DISPENSABLE = (
    "artillery", "casualties", "combinations", "dominance", "drift", "gifts", "holdings", "naval", "opening-sieges",
    "order", "paper-quarters", "passage", "suing", "superiority", "supply", "victory",
    "gold-convoy", "national-modifiers", "quarter-questions", "trade",
)  # fmt: skip
NEEDS = {
    "base.battles": ("base.combat", "base.sieges", "base.tactics"),
    "base.combat": ("base.command", "base.sieges"),
    "base.tactics": ("base.combat", "base.rounds"),
    "base.quarters": ("base.arrivals", "base.reparations"),
    "base.settlements": ("base.removal", "base.reparations"),
    "base.setup": ("base.corps", "base.sheets"),
    "base.supply": ("base.corps",),
    "base.wars": ("base.calls", "base.minor-wars"),
    "1796.disgrace": ("base.removal",),
    "1796.hoche": ("base.casualties",),
    "1796.turkish-reply": ("base.wars",),
    "nebo.council": ("nebo.envelopes",),
}


def can_be_off(rule: str) -> bool:
    family, _, name = rule.partition(".")
    return family != "base" or name in DISPENSABLE

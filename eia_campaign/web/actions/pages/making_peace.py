"""Making peace. Only a power's enemies are offered, and each kind of peace says beforehand what it brings."""

from eia_campaign.engine.refusals import Refusal
from eia_campaign.engine.words import counted, listed
from eia_campaign.rules.base.diplomacy.treaties import TRUCE, binding
from eia_campaign.rules.base.peace.making import MakePeace, PeaceKind, kinds_in_force, make_peace
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.tables import WARS, pair
from eia_campaign.rules.empires.turn import Turn
from eia_campaign.web.actions.action_form import ActionForm
from eia_campaign.web.actions.page import ActionPage, page_of
from eia_campaign.web.actions.pages.offers import Offer, chosen_power, points_moved


@page_of(MakePeace)
class MakePeacePage(ActionPage):
    template = "actions/make_peace.html"

    def context(self, form: ActionForm) -> dict[str, object]:
        position = self.page.position
        power = chosen_power(form, position)
        at_war = [each for each in position.rulebook.power if position.enemies(each)]
        enemies = position.enemies(power) if power else at_war
        sent = self.request.POST if self.request.method == "POST" else self.request.GET
        ticked = [each for each in enemies if each in sent.getlist("with")]
        if power and len(enemies) == 1 and not form.is_bound:
            ticked = enemies
        return {
            "nobody_is_at_war": not at_war,
            "enemies": [_enemy(position, power, each) for each in enemies],
            "ticked": ticked,
            "kinds": [_kind(position, key, power, ticked) for key in kinds_in_force(position)],
        }


def _enemy(position: Position, power: str, enemy: str) -> Offer:
    war = position.state.get(WARS, pair(power, enemy))
    notes = [f"The war has lasted since {war.since.name}."] if war else []
    return Offer(enemy, position.name(enemy), notes, position.rulebook.power[enemy])


def _kind(position: Position, key: str, power: str, enemies: list[str]) -> Offer:
    """Tries the peace on a copy of the position, so the rules in force give the answer."""
    kind, _ = kinds_in_force(position)[key]
    name = kind.name.capitalize()
    if not (power and enemies):
        return Offer(key, name, [_terms(kind)])
    trial = Turn.trial(position)
    try:
        make_peace(trial, key, power, enemies)
    except Refusal as refusal:
        return Offer(key, name, [refusal.message], barred=True)
    notes = [*points_moved(position, trial), _terms(kind)]
    truce = binding(trial, TRUCE, power, enemies[0])
    if truce and truce.until:
        notes.append(f"War can be declared again in {truce.until.name}.")
    return Offer(key, name, notes)


def _terms(kind: PeaceKind) -> str:
    if not kind.picks:
        return "No terms are picked."
    who = "Each victor" if kind.surrender else "Each side"
    return f"{who} picks {counted(kind.picks, 'term')} from list {listed(kind.lists, 'or')}."

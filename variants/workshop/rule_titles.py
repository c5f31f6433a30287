"""What a rule is called wherever it is named, and a line on what it does.

A rule that is not listed speaks for itself, in a docstring of the form “Title: what it does.”
"""

import re
import sys

from eia_campaign.rules.empires.rule import RULES

TITLES = {
    "base.months": ("The month", "Its phases and their steps."),
    "base.standing": ("Status and treasuries", "Each power's political status, money and victory points."),
    "base.relations": ("Wars and alliances", "The record of who is at war and who is allied."),
    "base.minors": ("Minor countries", "Who holds each, and the hulks in their ports."),
    "base.rosters": ("Leaders' dates", "Leaders arrive and leave as the month opens."),
    "base.removal": ("Removed leaders", "Leaders removed by a peace or by disgrace, and their return."),
    "base.corps": ("Corps counters", "Which corps each power has this month, and how large they are."),
    "base.forces": ("Forces in total", "Each power's forces, as set up or as last reported."),
    "base.morale": ("Morale", "The morale of each power's troops, and its guard's shift."),
    "base.dominance": ("Dominant powers", "A dominant power's troops fight better."),
    "base.dated-values": ("Dated values", "Morale, income and the like follow the table of dated values."),
    "base.fixed-values": ("Fixing a value", "The game master may fix any value in force."),
    "base.taking-in": ("A game under way", "Taking in the position of a game that began elsewhere."),
    "base.own-events": ("The game master's events", "Events that he puts on the calendar during play."),
    "base.own-rules": ("Rules of your own", "Carries out your roll tables and events."),
    "base.treaties": ("Treaties", "They run out by themselves, and most end with a war."),
    "base.alliances": ("Making and breaking alliances", "Each has its price in political points."),
    "base.passage": ("Access and combined movement", "Crossing another's territory, and allies who move together."),
    "base.wars": ("Declarations of war", "Made openly, or written in secret and shown together."),
    "base.calls": ("Calls to allies", "After a declaration each ally is asked in turn."),
    "base.rounds": ("Sealed rounds", "Secret choices that several powers make at once."),
    "base.minor-wars": ("War on a minor", "The declaration, the roll for control and the conquest."),
    "base.holdings": ("Holding minors", "Freeing and ceding them, and losing them when status falls."),
    "base.gifts": ("Gifts of money", "One power may give money to another."),
    "base.peace": ("Kinds of peace", "Informal peace and the two surrenders."),
    "base.settlements": ("Picking peace terms", "The terms are picked in turn, from those still open."),
    "base.suing": ("Suing for peace", "The enemies say in secret what they would grant."),
    "base.reparations": ("Reparations", "A share of the home income, paid at once or in instalments."),
    "base.arrivals": ("Reinforcements", "What has been bought arrives by itself."),
    "base.quarters": ("The quarter's accounts", "Income, upkeep and purchases."),
    "base.paper-quarters": ("Accounts kept on paper", "The quarter passes without the site keeping treasuries."),
    "base.combinations": ("New political combinations", "Such as Poland, and the minors that Britain trains."),
    "base.order": ("The order of moving", "At sea and on land. One power picks its place."),
    "base.victory": ("Victory points", "Scored each quarter from the status track, toward a target."),
    "base.drift": ("Drift", "Each quarter the markers move toward the middle of the track."),
    "base.sheets": ("Force sheets", "Each power's private sheet of corps, garrisons and fleets."),
    "base.setup": ("Guided set-up", "Each power in turn splits its forces into corps."),
    "base.losses": ("Taking losses", "Their owner chooses them."),
    "base.supply": ("Supply", "From depots for money, or by foraging for losses."),
    "base.command": ("Command capacity", "How many corps a leader commands before his rating suffers."),
    "base.table-battles": ("Battles fought at the table", "One form records the result, and all else follows."),
    "base.tactics": ("Tactics", "Each day of a battle starts with sealed chits."),
    "base.battles": ("Battles fought here", "Rounds, nightfall, breaking off and pursuit."),
    "base.combat": ("Land combat", "Terrain, flanking, withdrawal and national specialities."),
    "base.superiority": ("Cavalry superiority", "Far more cavalry gives a bonus to the die."),
    "base.artillery": ("Artillery", "Guns bombard before the round."),
    "base.sieges": ("Sieges", "They last until the city falls or they are lifted."),
    "base.opening-sieges": ("Sieges at the start", "Cities that are under siege as the campaign opens."),
    "base.battle-points": ("Points for battles", "The political points won and lost in a battle."),
    "base.naval": ("Naval battles", "Recording a battle at sea, and its points."),
    "base.casualties": ("Leader casualties", "After a battle a leader may be wounded or killed."),
    "1796.promotion": ("Promotion", "A leader with several counters rises by great victories."),
    "1796.hoche": ("Hoche's illness", "Two casualty rolls decide whether he lives."),
    "1796.moreau": ("Moreau's banishment", "He cannot stay in France beside Napoleon A."),
    "1796.grand-vizier": ("The Grand Vizier", "When he is killed, a die says how long the office stays empty."),
    "1796.imperial-guard": ("The French Imperial Guard", "It waits for Napoleon A."),
    "1796.guard-shift": ("Weaker guards at first", "The guards' largest shift follows the dated values."),
    "1796.french-dominance": ("France is not dominant", "It collects less each quarter until it is."),
    "1796.french-depression": ("The French depression", "France collects less until Napoleon A comes."),
    "1796.yearly-morale": ("Morale by the year", "Morale follows the dated values, in place of dominance."),
    "1796.foraging": ("Worse foraging", "The foraging roll follows the dated values."),
    "1796.depot-limits": ("Depot limits", "The corps that one depot may supply follow the dated values."),
    "1796.tribute": ("The Ottoman tribute", "A die of money each year for each listed capital held."),
    "1796.turkish-reply": ("Turkey's reply", "An attack on an old province lets it declare war cheaply."),
    "1796.deduction-terms": ("Stopping Britain's deduction", "Peace terms that stop and resume it."),
    "1796.peace-without-victory": ("Peace without victory", "Two kinds of formal peace in which nobody surrenders."),
    "1796.no-ceding": ("No ceding outside a peace", "Minors cannot be given away freely."),
    "1796.sworn-enemies": ("Sworn enemies", "Limits on the peace that two powers may make with each other."),
    "1796.fleet-coordination": ("Battle fleet coordination", "Several fleets in one battle fight worse."),
    "1796.channel": ("Crossing the Channel", "The aid for a crossing of the Channel."),
    "1796.hulks": ("Hulks", "They outlast their port's capture, to be destroyed or repaired."),
    "1796.disgrace": ("Disgrace", "Beaten commanders are removed."),
    "1796.no-leaders": ("No power without a leader", "A power that has lost them all gets one back."),
    "1796.off-map-casualties": ("Casualties off the map", "A leader who is not on the map may have been there."),
    "1796.cavalry": ("Cavalry options", "Horsemen alone get away easily, and horses starve first."),
    "1796.irish-revolt": ("The Irish Revolt", "Once in the game, a die of rebel militia."),
    "1796.arab-states": ("The Arab States", "Their manpower, Europeanizing, and the price of using them abroad."),
    "1796.national-militia": ("National militia", "Home guards that can be stood up and down."),
    "1796.city-militia": ("Ottoman city garrisons", "Free militia in Turkey's cities."),
    "1796.infantry-limit": ("The infantry limit", "Manpower caps a power's regular infantry."),
    "1796.factor-upkeep": ("Upkeep by the factor", "Ships and troops cost money each quarter."),
    "1796.cheap-cavalry": ("Cheap cavalry", "Its price follows its morale."),
    "nebo.drift": ("Drift every month at war", "In place of the quarter's drift."),
    "nebo.no-manipulation": ("No economic manipulation", "Money cannot be traded for status."),
    "nebo.influence": ("Influence among the minors", "Status modifies the roll for control."),
    "nebo.morale": ("Status shifts morale", "A power's square changes its land morale."),
    "nebo.gifts": ("Economic assistance", "A cap on gifts, a point for a large one, and no passing money on."),
    "nebo.alliances": ("Dearer breaches", "A breach costs more after a marriage, and delays war."),
    "nebo.general-call": ("Warring camps", "Every ally is called."),
    "nebo.declarations": ("Points for declarations", "One power gains by declaring war, and another loses."),
    "nebo.continental-system": ("The Continental System", "An endless embargo as a peace term."),
    "nebo.council": ("The Council of Europe", "The vote, the envelopes and the ranking at the end."),
    "nebo.envelopes": ("Secret victory conditions", "Each player seals one from each of three lists."),
    "nebo.command": ("Larger commands", "Subordinates and a free cavalry corps raise a leader's capacity."),
    "nebo.landings": ("Amphibious operations", "Troops that must retreat in the month of landing are lost."),
    "nebo.sieges": ("Siege repercussions", "What a fortress does to an assault, and its fate to prestige."),
}


def _declared(rule: str) -> tuple[str, str]:
    declared = RULES.get(rule)
    doc = (declared.__doc__ or sys.modules[declared.__module__].__doc__ or "") if declared else ""
    line = " ".join(doc.strip().partition("\n\n")[0].split())
    if titled := re.fullmatch(r"([^:(]{1,60}?)(?: \([^)]*\))?: (.)(.*)", line):
        return titled[1], titled[2].upper() + titled[3]
    return rule.rpartition(".")[2].replace("-", " ").capitalize(), line


def title_of(rule: str) -> str:
    return (TITLES.get(rule) or _declared(rule))[0]


def explanation_of(rule: str) -> str:
    return (TITLES.get(rule) or _declared(rule))[1]

"""The words and marks that players write orders in. Each is a regular expression, and case is ignored."""

from eia_campaign.rules.empires.places.spelling import KILOMETRES
from eia_campaign.rules.empires.rulebook import ROMAN

END = r"(?![\w'])"


def any_of(*spellings: str) -> str:
    """Matches the first of the spellings that makes whole words."""
    return f"(?:{'|'.join(spellings)}){END}"


def either(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


# Who moves

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
DISTANCE = rf"[0-9]{{1,4}} ?{KILOMETRES}\.? "  # it begins the name of a far spot, and so counts nothing
COUNT = either(f"(?!{DISTANCE})[0-9]{{1,3}}(?![0-9])", any_of(*NUMBER_WORDS))
TIMES = r"(?<=[0-9])[x×](?= |(?:i|c|g|inf|cav)\b)| [x×](?= (?:i|c|g|inf|cav|corps)\b)"  # as in 2xI

KINDS = {
    "corps": any_of("corps?", "cps", "army", "armies", "troops"),
    "infantry": any_of("infantry", "inf", "ic"),
    "cavalry": any_of("(?:heavy |light )?cav(?:alry)?", "[hl]c", "cc?", "horse"),
    "guard": any_of("(?:imperial )?guards?", "gr?ds?", "g"),
    "artillery": any_of("artillery", "arty?", "(?<=[0-9] )a(?= corps)"),
    "cossacks": any_of("coss?acks?", "coss?", "cks?"),
    "guerrillas": any_of("guerr?illas?"),
    "fleet": any_of("fleets?", "flts?", "squadrons?"),
}

WHO = {
    "ALL": any_of(
        "all(?: others?| remaining| the rest)?",
        "every(?:thing|one|body)(?: else)?",
        "others?|rest|stack",
        "remaining(?= corps| fleets)",
    ),
    "NUMERAL": either("# ?" + any_of("[0-9]{1,2}", *ROMAN), any_of("[0-9]{1,2}(?:st|nd|rd|th)", *ORDINALS, *ROMAN)),
    "KIND": either(*KINDS.values()),
    "NUMBER": either(f"{COUNT}(?:{TIMES})?", any_of("both", "an?")),
}

# Where to, and how they stand there. “Port” and “sea” are parts of names too, so they need a word or a mark beside.

NOT = "(?:does not|doesn't|do not|don't|will not|won't|not|no|without)"
SIEGE = "(?:be)?s(?:ie|ei)g(?:es?|ing)"

MANNERS = {
    "no_siege": any_of(f"{NOT} (?:lay(?:ing)? )?(?:a )?{SIEGE}"),
    "besiege": any_of(
        f"(?:(?:lays?|laying|begins?|continues?|maintains?) (?:the |a |to )?)?{SIEGE}(?: of| to)?(?: it| the city)?",
        "invests?",
    ),
    "blockade": any_of(
        "(?:(?:continues?|maintains?|joins?|on|in|into) (?:the |to )?)?blockad(?:es?|ing)(?: box)?(?: of| off)?",
        "blk|bb",
    ),
    "attack": any_of(r"attack(?:s|ing)?(?: [\w' ]{1,40}? (?:at|in|off)(?= ))?", "engages?(?: the enemy)?"),
    "city": any_of("(?:in|into|inside|to|enters?) (?:the )?(?:city|town|walls)(?: of)?", "inside", r"city(?= ?[)\]])"),
    "field": any_of("(?:in|into|to) the field", r"(?:field|outside)(?= ?(?:[.,;)\]]|$))"),
    "port": any_of(
        r"(?:in|into|to|enters?) (?:the )?(?:port|harbou?r)(?: of|(?= (?:at|with|w)\b)|(?! \w))",
        r"port(?= ?[)\]])",
        "(?:the )?port of",
        "docks?",
    ),
    "sea": any_of(
        "(?:in )?(?:the )?(?:sea (?:space|area|zone) )?off",
        "(?:puts? )?(?:at|to) sea(?! of| space| area| zone)",
    ),
    "land": any_of("(?:lands?|landing|disembark(?:s|ing)?|debarks?)(?: to| into| on)?"),
    "stay": any_of(
        "(?:stay|hold|remain)(?:s|ing)?(?: put| in place| (?:its |their )?positions?)?",
        "stands?(?: still| fast| pat)?",
        f"{NOT} mov(?:e|ement|ing)",
        "sits?(?: tight)?|waits?|rests|stationary|in place",
    ),
}

ARROW = either("[-=~]{0,6} ?>{1,3}", "[→⇒⟶⟹➔➜➝➞➡►▶»]\ufe0f?", r"(?:--+|(?<= )-(?= ))(?! ?(?:[-($]|f[/ :=0-9]|forag))")

WHERE = {
    "FORCED": any_of("(?:by )?forced?[ -]march(?:es|ing)?", "fm"),
    "BOARD": any_of("boards?", "(?:embarks?|loads?) (?:on|onto|aboard)", "goes aboard"),
    "ABOARD": any_of("aboard", "on board", "(?:on|from)(?= (?:the )?fleet)"),
    "LEAVE": any_of(
        "leav(?:es?|ing)(?: behind)?", "drop(?:s|ping)?(?: off)?", "detach(?:es|ing)?", "garrisons? (?:it )?with"
    ),
    "TAKE": any_of("(?:absorb|collect)(?:s|ing)?", "pick(?:s|ing)? ?up", "tak(?:es?|ing) up"),
    "MANNER": either(*MANNERS.values()),
    "_WITH": either(
        r"w/(?!o\b)",
        r"\+(?= ?[^\W\d])",
        any_of("with", r"w(?!\.? of)", "under", "led by"),
        any_of("carr(?:y|ies|ying)", "transport(?:s|ing)", "embark(?:s|ing)?", "loads?"),
    ),
    "VIA": any_of("via", "through", "thru", "by way of"),
    "_TO": either(ARROW, any_of("(?:on |back )?to", "into", "enters?", "occup(?:y|ies)", "for(?! ?[$0-9])")),
    "_AT": either("@", any_of("at", "in", "from", "ex")),
}

# Garrisons

UNIT = any_of("i|inf|infantry|regulars?", "m|mil|militia", "g|gd|guards?", "c|cav|cavalry", "feudal")
POINTS = any_of("pts?", "points?", "factors?", "sps?") + r"\.?"
GARRISON = any_of("garr?ison", "garr?", "gsn")
FIRST_COUNT = rf"{COUNT}[ -]?(?:{POINTS} ?)?(?:(?:of )?{UNIT}\.? ?)?(?:{POINTS} ?)?"
LATER_COUNT = rf"(?:[,+&/]|and)? ?{COUNT} ?{UNIT}\.? ?(?:{POINTS} ?)?"
AS_A_GARRISON = f"(?:as |in |from |to )?(?:an? |the )?{GARRISON}"
AMOUNT = either(
    f"(?:an? )?(?:{GARRISON}(?: of|:)? )?{FIRST_COUNT}(?:{LATER_COUNT}){{0,3}}(?:{AS_A_GARRISON})?",
    f"(?:(?:an?|the|its|all|all of the|the whole|the entire) )?{GARRISON}",
)

# Depots. “Pick up” and “drop” are said of garrisons too, so a verb counts only with a depot soon after it.

OF_A_DEPOT = either(
    rf"(?=:? (?:(?!from )[\w'.-]+ ){{0,3}}?depots?{END})",
    rf"(?= (?:another|a new one|(?:the )?one (?:at|in)){END})",
)
PLACING = any_of("(?:place|build|create|put|lay|establish|add|construct|make|drop|buy)s?", "sets? up|placing|new")
LIFTING = any_of("(?:remove|lift|pull|destroy|burn|disband|scrap|abandon)s?", "(?:pick|take)s? up|removing")

DEPOTS = {
    "PLACE": PLACING + OF_A_DEPOT,
    "LIFT": LIFTING + OF_A_DEPOT,
    "KEEP": any_of("(?:keep|retain|maintain)s?", "leave(?! [0-9])") + OF_A_DEPOT,
    "PLACED": any_of("placed", "built", "created", "established", "added"),
    "LIFTED": any_of("removed", "lifted", "destroyed", "burn(?:ed|t)", "disbanded", "picked up"),
    "EXCEPT": any_of("except(?: for)?", "but", "save", "other than"),
}

# Feeding

FORAGES = "forag(?:es?|ing)"
BETWEEN = "[ /:=@<≤-]{0,3}"
AGAINST = r"(?: (?:on|at|vs\.?|against|needs?|needing|value|roll|an?|of)){0,3}"
OPENED = r"(?:[(\[]-?)?"
OR_MORE = r"(?:(?<=[6-9])\+(?!\w))?"  # from 6 on no die can fail, so the plus changes nothing
OR_LESS = "(?: or (?:less|lower|under|better)|-(?![->]))?"
SUM = either("1/2", "[0-9]{0,3} ?½", "[0-9]{1,3} 1/2", "[0-9]{0,3}[.,][0-9]{1,2}", "[0-9]{1,3}") + "(?![0-9])"
IS_FED = "(?:supplied|supply|fed|feeds?|pays?|paid)(?: for supply)?"

FEEDING = {
    "TOTAL": any_of("total(?: supply| depot)?(?: costs?| expenditures?| expenses?| spent)?"),
    "EACH": any_of("each", "ea", "apiece", "per corps"),
    "AUTO": any_of(
        f"auto(?:matic(?:ally)?)?[ -]?{FORAGES}",
        rf"(?:f|{FORAGES}){BETWEEN}(?:auto(?:matic(?:ally)?)?|a(?= ?[)\]]|$)|(?:for )?free|safely)",
        "auto|af",
    ),
    "FORAGE": either(rf"f(?={BETWEEN}(?:{OPENED}[0-9]|[)\]]))", f"{FORAGES}(?![a-z])")
    + f"(?:{AGAINST}{BETWEEN}{OPENED}[0-9]{{1,2}}(?![0-9]){OR_MORE}{OR_LESS})?",
    "UNFED": any_of("no (?:supply|forage)(?: needed)?", "not fed", "unfed"),
    "MONEY": rf"(?:[0-9]{{1,2}} ?[x×] ?)?(?:\$ ?{SUM}|{SUM} ?\$)",
    "SUPPLY": any_of(
        f"(?:(?:{IS_FED}|draws?(?: supply)?|uses?|using) )?(?:from |by |off |on |via )?(?:the |a )?depot(?: supply)?",
        f"{IS_FED}(?: from| by)?",
    ),
    "DEPOT": any_of("depots?"),
}

# Of two that both match, the earlier is taken.
KEYWORDS = DEPOTS | FEEDING | WHERE | WHO

# Words and marks that add nothing. The verbs of moving are among them, since the “to” after them says it all.
FILLER = any_of(
    "(?:move|sail|head|proceed|advance|return|travel|ride|continue|shift|relocate|transfer|retire|withdraw)s?",
    "(?:march|go)(?:es)?|moving|marching|sailing|moved|(?:falls?|pulls?) back",
    "the|my|our|its|then|and|also|will|shall|now|is|are|it|they|there|please|existing|new|another|costs?|for|of",
)
MARKS = r"[.,;:!()\[\]{}|&=/'-]"

# A name is any run of other words, or anything in double quotes.
RESERVED = either(*KEYWORDS.values(), FILLER)
SHORTENED = r"(?:ste?|ft|mt|adm|gen|[nsew])\.(?= ?[^\W\d])"  # as in “St. Malo” and “N.W. of Ulm”
WORD = r"[^\W\d_][\w']*(?:[-/](?![->])[^\W\d_][\w']*)*(?: ?\([js]r\.?\))?"
WORDS = f"(?! )(?:(?:(?: of)?(?: the)? )?(?!{RESERVED})(?:{SHORTENED}|{WORD}){{1,3}}){{1,8}}"
NAME = either('"[^"]{1,80}"', f"(?:{DISTANCE})?{WORDS}")

# A letter before a leader's name is his initial, and no numeral, if it stands where only company can.
AFTER_WITH = either("(?<=w/)", "(?<=w/ )", "(?<=with )", "(?<=& )", "(?<=, )", "(?<=and )")
INITIALLED = rf"{AFTER_WITH}[a-z]\. ?(?!{either(*KINDS.values(), 'at|in|to|from')}{END}){WORD}"

# A comma joins, and a full stop parts, only before another party. Anywhere else they are marks.
A_PARTY = f"(?!{FEEDING['MONEY']})" + either(*WHO.values(), DISTANCE, rf"(?!{RESERVED})[^\W\d]", '"')
NEWS_OF_DEPOTS = "depots? [^.;]{0,60}" + either(DEPOTS["PLACED"], DEPOTS["LIFTED"])
AND = f"(?:, ?)?(?:[,&+]|and )(?= ?(?:the )?{A_PARTY})"
STOP = f"[.;](?= ?(?:{FILLER} ){{0,4}}(?:{A_PARTY}|{NEWS_OF_DEPOTS}))"

"""Writes and reads letters in few words."""

from eia_campaign.letters.reading import Mailbox
from eia_campaign.letters.sending import NewLetter, send


def write(game, by, sender, to, text="Hello", **more):
    """`to` is a power, several with spaces between them, or the table."""
    addressed = to if to == "table" else to.split()
    return send(game.member(by), NewLetter.parse({"from": sender, "to": addressed, "text": text, **more}))


def read(game, name):
    """All that he can read, oldest first."""
    return [copy.letter.text for copy in Mailbox(game.member(name)).copies().reverse()]


def thread_url(game, thread="austria,france"):
    return f"{game.url}letters/threads/{thread}/"

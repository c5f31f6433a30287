"""A notice as each service wants it: within its length, and with people's words unable to ping or make markup."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pydantic import JsonValue

DISCORD_LIMIT = 2000
SLACK_LIMIT = 4000
MAIL_LIMIT = 50_000
SUBJECT_LIMIT = 200
MORE = "… and more:"
ZERO_WIDTH_SPACE = "\u200b"  # it stops a mention or an address from being recognised


@dataclass(frozen=True)
class Message:
    id: str
    campaign_id: int | None
    campaign: str
    subject: str
    lines: list[str]
    awaited: list[str]
    link: str

    @property
    def headline(self) -> str:
        named = self.subject if self.subject.startswith(self.campaign) else f"{self.campaign}: {self.subject}"
        return _cut(one_line(named), SUBJECT_LIMIT, str)


def one_line(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text).split())


def length(text: str) -> int:
    """Measures a text in UTF-16 units, the strictest way that a service counts."""
    return len(text.encode("utf-16-le")) // 2


def discord(message: Message) -> JsonValue:
    content = _fitted(message, DISCORD_LIMIT, _for_discord, f"**{_for_discord(message.headline)}**")
    return {"content": content, "allowed_mentions": {"parse": []}, "flags": 4}  # 4: no previews of links


def slack(message: Message) -> JsonValue:
    text = _fitted(message, SLACK_LIMIT, _for_slack, _for_slack(message.headline))
    return {"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": False, "unfurl_media": False}


def plain_json(message: Message) -> JsonValue:
    return {
        "id": message.id,
        "campaign": {"id": message.campaign_id, "name": message.campaign} if message.campaign_id else None,
        "subject": message.subject,
        "lines": [*message.lines],
        "awaited": [*message.awaited],
        "link": message.link,
    }


def mail_body(message: Message) -> str:
    return _fitted(message, MAIL_LIMIT, str, message.headline + "\n")


def _inert(text: str) -> str:
    """Breaks up mentions and addresses, so that no service turns them into pings or links."""
    return text.replace("@", f"@{ZERO_WIDTH_SPACE}").replace("://", f":{ZERO_WIDTH_SPACE}//")


def _for_discord(text: str) -> str:
    escaped = re.sub(r"[\\*_~`|<>\[\]#]|^[-+]", r"\\\g<0>", _inert(text))
    return re.sub(r"^([0-9]+)\.", r"\1\\.", escaped)


def _for_slack(text: str) -> str:
    return _inert(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _cut(text: str, room: int, escape: Callable[[str], str]) -> str:
    """Escapes a text and shortens it to fit the room. It cuts before escaping, so that no escape is left in half."""
    if length(escape(text)) <= room:
        return escape(text)
    while text:
        excess = length(escape(text)) + 1 - room  # 1 for the ellipsis
        if excess <= 0:
            break
        text = text[: -max(1, excess // 5)]  # an escape makes at most five characters of one
    return escape(text) + "…"


def _fitted(message: Message, limit: int, escape: Callable[[str], str], head: str) -> str:
    """Lays a message out within a limit. What is awaited gets its room first, though it comes after the news."""
    room = limit - length(f"{head}\n{MORE}\n\n{message.link}")
    awaited, spare = _take(message.awaited, room // 2, escape)
    lines, _ = _take(message.lines, room - room // 2 + spare, escape)
    printed = [head, *lines]
    if lines and awaited:
        printed.append("")
    printed += awaited
    if len(lines + awaited) < len(message.lines + message.awaited):
        printed.append(MORE)
    return "\n".join([*printed, message.link])


def _take(lines: list[str], room: int, escape: Callable[[str], str]) -> tuple[list[str], int]:
    """Answers the lines that fit, escaped, and the room that is left. Only a first line is ever cut short."""
    taken: list[str] = []
    for line in map(one_line, lines):
        if length(escape(line)) >= room and (taken or room < 2):
            break
        taken.append(_cut(line, room - 1, escape))
        room -= length(taken[-1]) + 1
    return taken, room

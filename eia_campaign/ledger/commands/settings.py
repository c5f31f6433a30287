"""How a group runs its table. These are not game state, so no rewind changes them."""

from typing import Literal

from pydantic import Field

from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.turn import Turn, Why
from eia_campaign.engine.values import Name
from eia_campaign.ledger.commands.base import SEES_ALL, Desk, LedgerCommand
from eia_campaign.ledger.models import Campaign

TOPICS = {
    "open_money": "money",
    "open_positions": "positions",
    "open_forces": "forces",
    "open_fleets": "fleets",
    "open_access": "access",
}
COLUMNS = ("name", "public", "players_type_dice", "game_master_sees_all", "game_master_reads_letters")


class ChangeSettings(LedgerCommand):
    """Change how your group runs its table. Every change is announced in the log."""

    label = "Change the settings"
    kind = "table"
    lasting = True

    type: Literal["settings"] = "settings"
    name: Name | None = Field(None, title="Name of the campaign")
    public: bool | None = Field(
        None,
        title="Share a public page",
        description="Anyone with its address sees the standings, and no secrets.",
    )
    open_money: bool | None = Field(None, title="Players see each other's money")
    open_positions: bool | None = Field(
        None,
        title="Players see where each other's counters stand",
        description="As on the board, without strengths, and with each turn's report. Open forces show this too.",
    )
    open_forces: bool | None = Field(None, title="Players see each other's forces")
    open_fleets: bool | None = Field(None, title="Players see each other's fleets")
    open_access: bool | None = Field(None, title="Players see who grants access to whom")
    players_type_dice: bool | None = Field(
        None, title="Players may type in their own dice", description="Otherwise the server rolls for them."
    )
    game_master_sees_all: bool | None = Field(
        None,
        title="The game master sees every power's secrets",
        description="Switch this off if you also play. You then see only what your own seats see, until the end.",
    )
    game_master_reads_letters: bool | None = Field(
        None,
        title="The game master can read the players' letters",
        description="Only those written from now on, and never if he plays or has played in this campaign.",
    )

    @staticmethod
    def standing(campaign: Campaign) -> dict[str, object]:
        columns = {name: getattr(campaign, name) for name in COLUMNS}
        topics = {name: topic in campaign.open_topics for name, topic in TOPICS.items()}
        return columns | topics

    def run_at(self, desk: Desk, turn: Turn) -> str:
        old = self.standing(desk.campaign)
        new = old | self.model_dump(include=set(old), exclude_none=True)
        if new == old:
            raise Impossible("The settings are already so.")
        for name, value in new.items():
            if value != old[name]:
                title = type(self).model_fields[name].title
                turn.note(Why(f"{title}: {_written(value)}."))
        for name in COLUMNS:
            setattr(desk.campaign, name, new[name])
        desk.campaign.open_topics = [topic for name, topic in TOPICS.items() if new[name]]
        if new["game_master_sees_all"] != old["game_master_sees_all"]:
            return SEES_ALL if new["game_master_sees_all"] else "The game master now sees only what his own seats see"
        if new["game_master_reads_letters"] and not old["game_master_reads_letters"]:
            return "The game master can read the letters that are written from now on, unless he has played"
        return "The settings are changed"


def _written(value: object) -> str:
    if isinstance(value, str):
        return value
    return "yes" if value else "no"

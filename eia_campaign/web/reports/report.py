"""A turn's report. It leaves out even its reader's own secrets, so that he can copy it for everyone."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from eia_campaign.engine.changes import Change
from eia_campaign.engine.dice.rolling import Roll
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import NotFound
from eia_campaign.engine.words import listed
from eia_campaign.ledger.attachments.finding import enclosed_in, is_withdrawn
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.orders.enclosures import comment_in, has_report, is_enclosure
from eia_campaign.rules.base.orders.report import rolls_in_the_lines
from eia_campaign.rules.empires.records.positions import POSITIONS_TOPIC, Enclosed, tells_of_moves
from eia_campaign.web.gazette.formats import Format
from eia_campaign.web.shared.queries import queries_told


class ReportFile(Enclosed):
    id: str
    available: bool = Field(description="False if it was removed, was left behind by an export, or is struck out.")


class TurnReport(BaseModel):
    campaign: str
    seq: int
    month: Month
    phase: str
    power: str
    title: str
    struck: bool
    shared: bool = Field(description="False if positions are private. Others then read only the fights.")
    override: str
    lines: list[str]
    rolls: list[Roll]
    comment: str
    files: list[ReportFile]
    queries: list[str] = Field(description="Each query of the move, and its answer. The copies leave them out.")
    forage_rolls: list[int] = Field(description="The numbers of the rolls that the lines tell already.")

    @property
    def other_rolls(self) -> list[Roll]:
        return [roll for roll in self.rolls if roll.number not in self.forage_rolls]

    @property
    def who_rolled(self) -> str:
        """Says where the forage dice came from, which the lines do not."""
        sources = dict.fromkeys(_source_of(roll) for roll in self.rolls if roll.number in self.forage_rolls)
        return f"The forage dice were rolled {listed(sources)}." if sources else ""

    @property
    def dateline(self) -> str:
        dateline = f"{self.month.name}, {self.phase} phase"
        return f"{dateline} (struck out)" if self.struck else dateline

    def written(self, markup: Format) -> str:
        """Writes the report to paste elsewhere, with every word of it escaped."""
        return "\n\n".join(self._blocks(markup)) + "\n"

    def _blocks(self, markup: Format) -> Iterator[str]:
        yield markup.line(f"{self.campaign}: {self.dateline}")
        yield markup.headline.format(markup.line(self.title))
        if self.override:
            yield markup.line(f"Override: {self.override}")
        if self.lines:
            yield markup.bullets(self.lines)
        if self.who_rolled:
            yield markup.line(self.who_rolled)
        if self.other_rolls:
            yield markup.heading.format("Dice")
            yield markup.bullets(map(_roll_told, self.other_rolls))
        if self.comment:
            yield markup.heading.format("Comment")
            yield markup.line_break.join(map(markup.line, self.comment.splitlines()))
        if self.files:
            yield markup.heading.format("Files on the site")
            yield markup.bullets(file.name for file in self.files)


def _source_of(roll: Roll) -> str:
    return "at the table" if roll.by == "table" else "by the server"


def _roll_told(roll: Roll) -> str:
    faces = ", ".join(map(str, roll.faces))
    return f"{roll.label}: {faces} (roll {roll.number}, {_source_of(roll)})"


def report_of(reader: Reader, seq: int) -> TurnReport:
    entry = reader.entry(seq)
    if not has_report(entry):
        raise NotFound(f"Entry {seq} has no report that you may see.")
    return TurnReport(
        campaign=reader.campaign.name,
        seq=entry.seq,
        month=Month(entry.period),
        phase=entry.phase,
        power=entry.power,
        title=entry.title,
        struck=entry.struck,
        shared=POSITIONS_TOPIC in reader.viewer.open_topics,
        override=entry.override,
        lines=[_told(line) for line in entry.lines if tells_of_moves(line) and not is_enclosure(line)],
        rolls=list(entry.rolls),
        forage_rolls=[roll.number for roll in rolls_in_the_lines(entry)],
        comment=comment_in(entry),
        files=_files(reader, entry),
        queries=queries_told(reader, seq),
    )


def _told(line: Change) -> str:
    return f"{line.text} (provisional)" if line.provisional else line.text


def _files(reader: Reader, entry: LogEntry) -> list[ReportFile]:
    enclosed = enclosed_in(entry)
    kept = set(reader.campaign.attachments.filter(pk__in=enclosed).values_list("pk", flat=True))
    return [
        ReportFile(**vars(file), id=id, available=id in kept and not is_withdrawn(entry, file, reader.viewer))
        for id, file in enclosed.items()
    ]

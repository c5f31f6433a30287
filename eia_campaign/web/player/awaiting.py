"""What a power must do and by when, cut to what a phone's first screen holds."""

from dataclasses import dataclass

from eia_campaign.rules.empires.rule import Due
from eia_campaign.schedule.agenda import Agenda, Item

LONGEST_QUESTION = 150  # characters, which make about three lines on a phone
ROOM_FOR_ANSWERS = 95  # characters, which make about two rows of buttons
BUTTON_EDGES = 5  # a button's padding, in characters


@dataclass(frozen=True)
class Task:
    due: Due
    deadline: Item | None
    """Its own deadline. Without one, that of the month or the phase holds."""

    @property
    def is_long(self) -> bool:
        text = self.due.why.text
        return len(text) > LONGEST_QUESTION or "\n" in text

    @property
    def has_many_answers(self) -> bool:
        return sum(len(answer.label) + BUTTON_EDGES for answer in self.due.answers) > ROOM_FOR_ANSWERS


def tasks_of(due: list[Due], agenda: Agenda) -> list[Task]:
    """Gives each due item its deadline. The earliest comes first, then what play waits for, then the rest."""
    running = {item.deadline.key: item for item in agenda.items}
    questions = agenda.questions if running else {}
    deadlines = {question.id: running[key] for key, question in questions.items() if key in running}
    tasks = [Task(item, deadlines.get(item.id) or deadlines.get(item.part_of)) for item in due]
    return sorted(tasks, key=_urgency)


def _urgency(task: Task) -> tuple[int, float]:
    if task.deadline:
        return 0, task.deadline.deadline.due_at.timestamp()
    is_awaited = task.due.question or task.due.part_of
    return (1 if is_awaited else 2), 0

"""The passage of a letter that a search has found."""

from dataclasses import dataclass

from eia_campaign.engine.text import folded
from eia_campaign.letters.sending import LONGEST

WORDS_BEFORE = 8
WORDS_SHOWN = 30


@dataclass(frozen=True)
class Passage:
    words: list[tuple[str, bool]]
    """Each word, and whether it was searched for."""
    cut_before: bool
    cut_after: bool

    @classmethod
    def of(cls, text: str, search: str) -> "Passage":
        wanted = folded(search).split()
        words = text.split()

        def is_wanted(word: str) -> bool:
            bare = folded(word, LONGEST)
            return any(each in bare for each in wanted)

        first = next((number for number, word in enumerate(words) if is_wanted(word)), 0)
        start = max(first - WORDS_BEFORE, 0)
        end = start + WORDS_SHOWN
        return cls([(word, is_wanted(word)) for word in words[start:end]], start > 0, end < len(words))

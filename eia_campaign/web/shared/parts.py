"""Parts of pages, kept once they are rendered, since few of them change from one command to the next.

A part sees nothing but what it is given, and all of that is its key. So it cannot go stale, and it cannot hold
anything that the one who asks has not already been let see.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from django.core.cache.backends.locmem import LocMemCache
from django.template import Context, Engine
from django.urls import get_script_prefix
from django.utils.safestring import SafeString
from pydantic_core import to_json

from eia_campaign.engine.audiences import Viewer
from eia_campaign.ledger.models import Campaign

MOST_KEPT = 1000
LONGEST_KEPT = 16_000  # characters

KEPT = LocMemCache("parts", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": MOST_KEPT}})


@dataclass(frozen=True)
class CampaignFacts:
    """All that a part knows as `campaign`."""

    pk: int
    is_companion: bool
    open_topics: list[str]

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        return cls(campaign.pk, campaign.is_companion, campaign.open_topics)


@dataclass(frozen=True)
class PageFacts:
    """All that a part knows as `page`."""

    viewer: Viewer


def render_part(engine: Engine, name: str, given: Mapping[str, object]) -> SafeString:
    """Whatever is not plain data, such as a model or a position, makes no key and is refused."""
    key = hashlib.sha256(to_json([name, get_script_prefix(), given])).hexdigest()
    if (html := KEPT.get(key)) is None:
        # Localising is slow, and changes no whole number. Parts write any other through a filter.
        html = engine.get_template(name).render(Context(dict(given), use_l10n=False))
        if len(html) <= LONGEST_KEPT and not engine.debug:
            KEPT.set(key, html)
    return SafeString(html)

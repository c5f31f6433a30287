"""Ids for counters whose pieces a viewer may not know. They are made only from what the board shows."""

from eia_campaign.rules.base.geography.positions import ONE_FACTOR_EACH
from eia_campaign.rules.empires.records.positions import Counters


def ids_by_look(power: str, site: str, alike: Counters) -> list[str]:
    """Lists ids such as france/ulm/corps/field/1. Depots or Cossacks that stand together share one, with no number."""
    id = f"{alike.minor or power}/{site}/{alike.kind}/{alike.stance}"
    if alike.kind in ONE_FACTOR_EACH:
        return [id]
    return [f"{id}/{number}" for number in range(1, alike.count + 1)]

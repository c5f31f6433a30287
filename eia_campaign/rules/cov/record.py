"""What the options and the bot need to know of the boxed game: the resources that each power holds."""

from eia_campaign.engine.state import Table, by_key

RESOURCES: Table[int] = Table("cov_resources", int, powers=by_key, kind="money")

"""Readies the data folder and prints the keys to it. Then it times each replay that a line of input asks for."""

import json
import sys
import time

import django

django.setup()

from benchmarks import staging  # noqa: E402
from eia_campaign.hosting.database import prepare  # noqa: E402
from eia_campaign.ledger.history import state_from_nothing  # noqa: E402
from eia_campaign.ledger.verify import differences  # noqa: E402


def main() -> None:
    prepare()
    staging.reopen(staging.simulated())
    if (campaigns := int(sys.argv[1])) > 1:
        staging.crowd(staging.simulated(), campaigns)
    print(json.dumps(staging.keys_to(staging.simulated())), flush=True)
    for line in sys.stdin:
        campaign = staging.simulated()
        stored = campaign.entries.values_list("changes", flat=True).iterator()
        count = sum(change["op"] != "note" for changes in stored for change in changes)
        began = time.perf_counter()
        if line.strip() == "verify":
            assert differences(campaign.pk) == []
        else:
            assert state_from_nothing(campaign).document == campaign.state
        print(json.dumps([count, time.perf_counter() - began]), flush=True)


if __name__ == "__main__":
    main()

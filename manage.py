#!/usr/bin/env python
from eia_campaign.cli import main

if __name__ == "__main__":
    main()

"""The product's own settings, with one route more."""

from eia_campaign.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floor"

import pytest

from tests.rules.companions.cov.bot.solitaire import Solitaire


@pytest.fixture
def solitaire(record):
    return lambda *options: Solitaire(record("cov", "cov.bot", *options).id)


@pytest.fixture
def bot(solitaire):
    return solitaire()

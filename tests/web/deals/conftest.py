import pytest


@pytest.fixture
def talks(estimated):
    """Britain and Austria are at war with France, and not allied. Britain has $30."""
    game = estimated.seat(britain="bess", austria="otto", france="fran", prussia="paul")
    game.do("relation.set", power="britain", other="austria", relation="peace", reason="For the test")
    return game

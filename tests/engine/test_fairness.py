import hmac
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.engine.dice.fairness import faces_from
from eia_campaign.engine.dice.luck import luck_of


@given(st.text("0123456789abcdef", min_size=64, max_size=64), st.integers(1, 10**6), st.integers(1, 80))
def test_asking_for_more_dice_does_not_change_the_first(secret, number, count):
    faces = faces_from(secret, number, count)

    assert len(faces) == count
    assert set(faces) <= {1, 2, 3, 4, 5, 6}
    assert faces_from(secret, number, count + 1)[:-1] == faces


def test_a_byte_that_would_favour_the_low_faces_is_skipped():
    digests = ((number, hmac.digest(b"secret", f"{number}:0".encode(), "sha256")) for number in range(1, 10_000))
    number, digest = next((number, digest) for number, digest in digests if digest[0] == 252 > digest[1])

    assert faces_from("secret", number, 1) == (digest[1] % 6 + 1,)


def test_the_faces_come_up_evenly():
    counts = Counter(faces_from("secret", number, 1) for number in range(1, 60_001))

    assert sum((count - 10_000) ** 2 / 10_000 for count in counts.values()) < 20.5  # chi-squared, at 1 in 1,000


@pytest.mark.parametrize(
    ("faces", "judgement"),
    [
        ([6] * 9, "Too few"),
        ([6] * 10, "Very high"),
        ([1] * 10, "Very low"),
        ([5] * 7 + [4] * 3, "Rather high"),
        ([5] * 5 + [4] * 5, "Nothing unusual"),
    ],
)
def test_luck_is_judged_by_how_far_fair_dice_stray(faces, judgement):
    assert luck_of(faces).judgement.startswith(judgement)

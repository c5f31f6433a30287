from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from eia_campaign.engine.month import Month
from eia_campaign.engine.values import Amount, Money, Sentence, round_half_up
from eia_campaign.engine.words import dollars, listed, signed


@given(st.integers(12, 9999 * 12))
def test_a_month_reads_back_from_its_text(index):
    assert Month.parse(str(Month(index))) == Month(index)


@pytest.mark.parametrize("text", ["1796-13", "1796-00", "1796-7", "96-07", "1796-07-01", "1796-07\n", 179607, None])
def test_what_is_not_a_month_is_refused(text):
    with pytest.raises(ValueError, match="1796-07"):
        Month.parse(text)


def test_the_campaign_has_240_months():
    assert len(list(Month.of(1796, 7).through(Month.of(1816, 6)))) == 240


def test_complete_months_start_after_the_present_one():
    assert Month.of(1797, 9).after_complete(5) == Month.of(1798, 3)


@given(st.integers(-(10**6), 10**6))
def test_tenths_are_exact_through_json(tenths):
    amounts, exact = TypeAdapter(Amount), Decimal(tenths) / 10
    assert amounts.validate_json(amounts.dump_json(exact)) == exact


@pytest.mark.parametrize("amount", [0.25, 0.1, 1e-30, 100_000.5, 1e300, float("nan"), float("inf"), "3", True])
def test_money_is_halves_within_a_limit(amount):
    with pytest.raises(ValidationError):
        TypeAdapter(Money).validate_python(amount)


@pytest.mark.parametrize(("amount", "rounded"), [("0.5", 1), ("1.49", 1), ("2.5", 3), ("-0.5", 0)])
def test_halves_round_up(amount, rounded):
    assert round_half_up(Decimal(amount)) == rounded


@pytest.mark.parametrize("text", ["", "   ", "a\x00b", "\x1b[2J", "x" * 501])
def test_a_sentence_is_plain_text_of_a_bounded_length(text):
    with pytest.raises(ValidationError):
        TypeAdapter(Sentence).validate_python(text)


def test_numbers_read_as_a_player_would_say_them():
    assert [dollars(Decimal(text)) for text in ("0", "0.5", "20", "-3.5")] == ["$0", "$½", "$20", "−$3½"]
    assert [signed(number) for number in (10, 0, -2)] == ["+10", "0", "−2"]
    assert [listed(names) for names in ("", "a", "ab", "abc")] == ["", "a", "a and b", "a, b and c"]

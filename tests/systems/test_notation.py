import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.rolls import Amount, Modifier
from components.snapshot import DiceState
from systems.dice import Roller
from systems.distribution import distribution_of
from systems.notation import Dice, NotationError, Operation, parse, thrown, written


@pytest.mark.parametrize(
    ("text", "expression"),
    [
        ("6d12", Dice(6, 12)),
        ("d%", Dice(1, 100)),
        ("4dF", Dice(4, 0)),
        ("d20min4", Dice(1, 20, least=4)),
        (" 2 D20 KH1 ", Dice(2, 20, keep=1)),
        ("2d20kl1", Dice(2, 20, keep=-1)),
        ("6d10!>=8", Dice(6, 10, success=8, explodes=True)),
        ("1+2*3", Operation("+", 1, Operation("*", 2, 3))),
        ("5−2−1", Operation("-", Operation("-", 5, 2), 1)),
        ("(d4+1)×2", Operation("*", Operation("+", Dice(1, 4), 1), 2)),
    ],
)
def test_notation_is_read(text, expression):
    assert parse(text) == expression


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "ends where"),
        ("2d6+", "ends where"),
        ("2d6 3", "two numbers"),
        ("(d6", "never closed"),
        ("d6)", "expected \\+"),
        ("fireball", "cannot read 'fireball'"),
        ("d0", "from 1 to 10,000 sides"),
        ("1001d6", "at most 1,000 dice"),
        ("2d6kh3", "cannot keep 3 of 2"),
        ("d1!", "roll again"),
        ("1000001", "at most 1,000,000"),
        ("(" * 201, "at most 200 characters"),
        ("1000d10000", "at most 60,000 totals"),
        ("500d6kh2", "too many dice and sides"),
        ("+".join(f"100d6kh{keep}" for keep in range(50, 60)), "too many large terms"),
    ],
)
def test_what_is_not_notation_or_is_past_a_limit_is_refused(text, cause):
    with pytest.raises(NotationError, match=cause):
        distribution_of(parse(text))


@pytest.mark.parametrize(
    ("dice", "modifiers", "expected"),
    [
        ("d20", [("bonus", 3), ("bonus", -1)], ("d20", 2)),
        ("d20", [("advantage", 0), ("advantage", 0)], ("2d20kh1", 0)),
        ("d20", [("disadvantage", 0)], ("2d20kl1", 0)),
        ("d20", [("advantage", 0), ("advantage", 0), ("disadvantage", 0)], ("d20", 0)),
        ("3d10!>=8", [("dice", 2)], ("5d10!>=8", 0)),
        pytest.param("3d10!>=8", [("dice", -4)], ("d10!>=10", 0), id="the chance die"),
        ("2d6", [("dice", -3)], ("0d6", 0)),
    ],
)
def test_modifiers_change_the_dice_thrown(dice, modifiers, expected):
    expression, bonus = thrown(dice, tuple(Modifier("x", value, kind) for kind, value in modifiers))

    assert (written(expression), bonus) == expected


TERMS = st.from_regex(
    r"[0-9]{1,2}|[0-9]?d([1-9][0-9]?|%|F)(min[0-9])?(max[0-9]{2})?(>=[0-9])?|[2-5]d[2-9](!|k[hl][12])",
    fullmatch=True,
)
EXPRESSIONS = st.recursive(
    TERMS,
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}+{}", "{}-{}", "{}*{}", "({})*-({})", "{}-({})"]),
        inner,
        inner,
    ),
    max_leaves=4,
)
SCRAPS = st.lists(
    st.sampled_from([*"0169d%F!+-*() ", "kh", "kl", "min", "max", ">=", "1000", "٣", "\0"]),
    max_size=12,
).map("".join)


@settings(max_examples=50)
@given(EXPRESSIONS)
def test_an_expression_written_out_reads_back_the_same(text):
    assert parse(written(parse(text))) == parse(text)


@settings(max_examples=300)
@given(EXPRESSIONS | SCRAPS | st.text(max_size=8))
def test_any_text_is_refused_or_has_odds_that_cover_its_roll(text):
    try:
        odds = distribution_of(parse(text))
    except NotationError as error:
        assert str(error)
        return

    assert odds.shares.sum() == pytest.approx(1)
    assert Roller(DiceState(1)).roll(Amount("x", text)).total in dict(odds.items())

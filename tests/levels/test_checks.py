import re
from math import nan

import pytest
from msgspec.structs import replace

from levels.loader import LevelError, checked, load_level
from systems.books import book_named

CAFE = "side 1 'Raiders', ship 1 'Café'"
TITHE = "side 2 'Customs', ship 1 'Tithe'"


def with_first_ship(level, **fields):
    first, second = level.sides
    ships = (replace(first.ships[0], **fields), *first.ships[1:])
    return replace(level, sides=(replace(first, ships=ships), second))


def test_every_name_is_spelled_as_the_catalogue_does_whatever_its_case(sample, saved):
    shouted = re.sub(r"(?m)^(?!title|id|name).*", lambda line: line[0].upper(), sample)
    shouted = shouted.replace("STOP IT", "Stop it").replace("HOLD", "Hold")

    assert 'HULL = "CORVETTE"' in shouted
    assert load_level(saved(shouted)) == load_level(saved(sample))


def test_a_ship_with_no_crew_gets_the_books_default(sample, saved):
    crews = [side.ships[0].crew for side in load_level(saved(sample)).sides]

    assert crews == ["Veteran", book_named("emperor").catalogue.default_crew]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"emperor"', '"emporer"', "book: unknown book 'emporer'; did you mean 'emperor'?"),
        ('"theodcwene"', '"deep"', "sky: unknown sky 'deep'; did you mean 'deep-space'?"),
        ("sensors =", "sensor =", "options: unknown option 'sensor'; did you mean 'sensors'?"),
        ('"detected"', '"x"', "options: unknown sensors choice 'x'; choose from scan, detected"),
        ('"Corvette"', '"Corvet"', f"{CAFE}, hull: unknown hull 'Corvet'; did you mean 'Corvette'"),
        ('"Veteran"', '"Vetran"', f"{CAFE}, crew: unknown crew 'Vetran'; did you mean 'Veteran'?"),
        ("crew =", "crow =", f"{CAFE}: unknown key 'crow'; did you mean 'crew'?"),
        ("crew =", "HULL =", f"{CAFE}: the key 'hull' is given twice"),
        ('hull = "Corvette"', "", f"{CAFE}: missing key `hull`"),
        ('target = "Tithe"', 'target = "Tith"', f"{CAFE}, target: unknown target 'Tith'; did you"),
        ('target = "Tithe"', 'target = "café"', f"{CAFE}, target: a ship cannot be its own"),
        ("Light laser", "Light lazer", f"{TITHE}, parts: unknown part 'Light lazer'; did you"),
        ("armour", "armor", f"{TITHE}, stats: unknown stat 'armor'; did you mean 'armour'?"),
        ("armour = 2", "armour = -1", f"{TITHE}, stats: armour must be from 0 to"),
        ("armour = 2", "armour = 2, Armour = 3", f"{TITHE}, stats: 'armour' is given twice"),
        ("armour = 2", "spaces = 10", f"{TITHE}: 10 spaces is outside the Destroyer class"),
        ('"Asteroid"', '"Astroid"', "body 1 'Rock', kind: unknown kind 'Astroid'; did you mean"),
        ('side = "blue"', 'side = "bleu"', "body 1 'Rock', side: unknown side 'bleu'; did you"),
        ('side = "blue"', "stats = { a = 1 }", "body 1 'Rock', stats: unknown stat 'a'"),
        ('"Rock"', '"TITHE"', "body 1 'TITHE': the name 'TITHE' is used twice"),
        ('"Rock"', '" "', "body 1 ' ': a name cannot be blank"),
        ('"Raiders"', '"\\u001b[2J"', "side 1 '\\x1b[2J', name: text cannot hold control"),
        ('id = "blue"', 'id = "Red"', "side 2 'Customs', id: the name 'Red' is used twice"),
        ('whose = "red"', 'whose = "rde"', "side 2 'Customs', goal, whose: unknown side 'rde'"),
        ('"captured"', '"capture"', "side 2 'Customs', goal, fates: unknown fate 'capture'; did"),
        ('"people"', '"peple"', "side 2 'Customs', goal, count: unknown choice 'peple'; did you"),
        ('["Tithe"]', '["Café"]', "side 1 'Raiders', goal, ships: unknown blue ship 'Café'"),
        ("[0, 2000]", "[0, nan]", f"{CAFE}, position item 2: expected a finite number, got nan"),
        ("88.5", "-inf", f"{TITHE}, velocity item 1: expected a finite number, got -inf"),
        ("[0, 2000]", "[0, 1e9]", f"{CAFE}, position item 2: expected a number <= 100000"),
        ("[0, 2000]", '"north"', f"{CAFE}, position: expected a list, got text"),
        ("[0, 2000]", "[0, 399]", f"{CAFE}, position: inside a star: Corona"),
        ("[0, 2000]", "[440, 0]", f"{CAFE}, position: inside a star: Coşmar"),
        ("[0, 2000]", "[500, 2000]", f"{TITHE}, position: in the same spot as 'Café'"),
        ("format = 1", "format = 2", "format: this version of the game does not know the value 2"),
        ("format = 1", "format = 1\nrounds = -3", "rounds: expected a whole number >= 1"),
    ],
)
def test_a_mistake_is_told_by_file_place_and_cause(sample, saved, right, wrong, message):
    path = saved(sample.replace(right, wrong))

    with pytest.raises(LevelError) as refusal:
        load_level(path)

    assert str(refusal.value).startswith(f"{path}: {message}")


def test_several_mistakes_are_told_together_up_to_ten(sample, saved):
    parts = ", ".join(f'"Gun {number}"' for number in range(30))

    with pytest.raises(LevelError) as refusal:
        load_level(saved(sample.replace("Corvette", "Cart").replace('"Light laser"', parts)))

    lines = str(refusal.value).splitlines()
    assert len(lines) == 11
    assert "'Cart'" in lines[0] and "'Gun 8'" in lines[9] and lines[10].endswith("and more")


def test_a_hull_cannot_fight_under_the_wrong_sky():
    level = load_level("torpedo-run")
    hulls = book_named(level.book).catalogue.hulls
    hull = next(hull for hull in hulls if hull.skies and level.sky not in hull.skies)

    with pytest.raises(LevelError, match=f"cannot fight under the sky {level.sky}"):
        checked(with_first_ship(level, hull=hull.name, parts=(), stats={}), "Skirmish")


def test_a_level_made_in_memory_meets_the_same_checks(sample, saved):
    level = load_level(saved(sample))

    assert checked(with_first_ship(level, hull="CORVETTE"), "Skirmish") == level
    with pytest.raises(LevelError, match=f"^Skirmish: {CAFE}, position item 1: expected a finite"):
        checked(with_first_ship(level, position=(nan, 0)), "Skirmish")
    with pytest.raises(LevelError, match=r"^Skirmish: title: expected text of length <= 40"):
        checked(replace(level, title="x" * 41), "Skirmish")

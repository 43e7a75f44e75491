"""Design files, and the design on the slipway."""

import pytest
from msgspec.structs import replace

from components.design import NamedDesign
from game.cli import run
from levels.designs import design_path, filed, load_design, save_design, under_free_name
from levels.loader import LevelError
from levels.shipyard import Slipway, blank, rivals, trial
from levels.skirmish import Refused
from systems.books import BOOK_IDS, book_named
from systems.data import rules_of
from systems.simulation import play_game

TEXT = """format = 1
name = "Wasp"
book = "gate"
hull = "Star Fighter"
crew = "Ace"
parts = ["Ion Charge", "Reinforced Hull"]

[stats]
hands = 2
"""
WASP = NamedDesign(
    format=1,
    name="Wasp",
    book="gate",
    hull="Star Fighter",
    crew="Ace",
    parts=("Ion Charge", "Reinforced Hull"),
    stats={"hands": 2},
)


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "wasp.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / "wasp.toml"

    return write


@pytest.mark.parametrize(
    "text",
    [TEXT, "\ufeff" + TEXT, TEXT.replace("\n", "\r\n"), TEXT.upper().replace("WASP", "Wasp")],
)
def test_a_design_is_read_however_it_was_typed(written, text):
    assert load_design(written(text)) == WASP


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("format = 1", "format = 2", "format: this version of the game does not know"),
        ('"gate"', '"gait"', "book: unknown book 'gait'; did you mean 'gate'?"),
        ("Star Fighter", "Star Figter", "hull: unknown hull 'Star Figter'; did you mean 'Star Fi"),
        ("Ion Charge", "Ion Chrage", "parts: unknown part 'Ion Chrage'; did you mean 'Ion Charge'"),
        ("parts =", "prats =", "unknown key 'prats'; did you mean 'parts'?"),
        ("Ion Charge", "Tractor Beam", "parts: Tractor Beam needs a hull of 200 hit points"),
        ("hands = 2", "hands = 0", "stats, hands: A Star Fighter needs at least 1"),
        ("hands = 2", "hands = 99999", "stats: hands must be from 0 to 20000"),
        ("hands = 2", 'hands = "two"', "stats: expected a whole number"),
        ('"Wasp"', '" "', "name: a name cannot be blank"),
        ('"Ion Charge",', '"Ion Charge",' * 70, "parts: expected a list of length <= 64"),
        ('"Ace"', "Ace", "not valid TOML"),
        pytest.param("[stats]", "#" * 300_000, "a design file may be at most", id="too large"),
    ],
)
def test_a_mistake_is_named_by_file_place_and_cause(written, old, new, complaint):
    path = written(TEXT.replace(old, new))
    with pytest.raises(LevelError) as refusal:
        load_design(path)
    assert f"{path}: {complaint}" in str(refusal.value)


def test_validate_takes_designs(written, capsys):
    assert run(["validate", str(written(TEXT))]) == 0
    assert run(["validate", str(written(TEXT.replace("hull =", "hul =")))]) == 1
    out, err = capsys.readouterr()
    assert "OK (Wasp" in out and "did you mean 'hull'?" in err


@pytest.mark.parametrize("name", ["../../up", "CON", 'a "b" [c]\\', "???", "Þeodcwéne"])
def test_a_name_is_never_a_path_and_survives_saving(user_home, name):
    design = replace(WASP, name=name)
    path = save_design(design)
    assert (path.parent, load_design(path)) == (user_home / "designs", design)


def test_saving_replaces_nothing_unasked_and_nothing_illegal_is_saved():
    path, changed = save_design(WASP), replace(WASP, crew="Green")
    with pytest.raises(FileExistsError):
        save_design(changed)
    with pytest.raises(LevelError):
        save_design(replace(WASP, parts=("Tractor Beam",)), overwrite=True)
    save_design(under_free_name(changed))

    assert load_design(path) == WASP
    assert sorted(entry.design.name for entry in filed()) == ["Wasp", "Wasp 2"]


def test_a_shared_file_keeps_its_own_file_name():
    path = save_design(WASP)
    assert design_path(WASP) == path
    renamed = path.rename(path.with_name("From a friend.TOML"))
    assert design_path(WASP) == renamed


def test_even_an_illegal_draft_waits_for_next_time_in_every_book():
    slipway = Slipway()
    slipway.change(replace(WASP, parts=("Tractor Beam",)))
    slipway.choose_book("emperor")
    slipway.fit("cargo", 9)
    slipway.keep()

    later = Slipway()
    assert later.design == slipway.design
    later.choose_book("gate")
    assert later.design.parts == ("Tractor Beam",)


def test_the_slipway_stops_at_as_many_parts_as_a_file_may_hold():
    slipway = Slipway()
    slipway.change(replace(WASP, hull="Orbital Battle Station", stats={}))
    with pytest.raises(Refused):
        slipway.fit("Automated Weapons", 100)
    assert slipway.design.parts == WASP.parts


@pytest.mark.parametrize("book", BOOK_IDS)
def test_every_ware_cites_a_rule_and_can_be_set_to_either_end_on_every_hull(book):
    slipway, catalogue = Slipway(), book_named(book).catalogue
    assert {f"{book}.{ware.rule}" for ware in catalogue.wares} <= set(rules_of(book))
    for hull in catalogue.hulls:
        stock = replace(blank(book), hull=hull.name)
        assert trial(stock, hull.name).sides[1].ships[0].hull in rivals(stock)
        for line in book_named(book).build(stock).lines:
            for count in {line.least, min(line.most, line.least + 40)} - {line.count}:
                if line.ware.kind != "fixed":
                    slipway.change(stock)
                    slipway.fit(line.ware.id, count)
                    assert slipway.build.line(line.ware.id).count == count, (hull.name, line)


def test_an_unarmed_ship_loses_its_trial():
    stats = {"stock_weapons": 0, "acceleration": 0}
    level = trial(replace(blank("emperor"), hull="Escort", stats=stats), "Destroyer")
    assert play_game(level, ("captain", "captain"), 1).result.winner == level.sides[1].id

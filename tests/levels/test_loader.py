import tomllib
from pathlib import Path
from unicodedata import normalize

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from levels.folders import user_folder
from levels.loader import MOST_BYTES, SIGNATURES, LevelError, level_ids, load_level, shelf
from systems.books import BOOK_IDS
from systems.match import Match


@pytest.mark.parametrize(
    "save_as",
    [
        pytest.param(lambda text: text.encode("utf-8-sig"), id="BOM"),
        pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), id="Notepad"),
        pytest.param(lambda text: text.replace("hull =", "Hull ="), id="capital key"),
        pytest.param(lambda text: text.ljust(MOST_BYTES - 2), id="at the size limit"),
    ],
)
def test_a_file_saved_another_way_loads_like_a_clean_one(sample, saved, save_as):
    assert load_level(saved(save_as(sample))) == load_level(saved(sample))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.encode("cp1252"), "line 2: not UTF-8"),
        (lambda text: text.encode("utf-16"), "line 1: not UTF-8"),
        (lambda text: text.replace('"emperor"', "emperor"), r"not valid TOML: .*line 3"),
        (lambda text: "", "missing key `format`"),
        (lambda text: text.ljust(MOST_BYTES), "at most 256 KiB"),
        (lambda text: "a = " + "[" * 100_000, "nested more than 10 deep"),
        (lambda text: "a." * 100_000 + "a = 1", "nested more than 10 deep"),
        (lambda text: "[" + "'a' . \"b\"." * 20_000 + "a]", "nested more than 10 deep"),
        (lambda text: "x = {y = 1, " + "a." * 100_000 + "a = 1}", "nested more than 10 deep"),
        (lambda text: "rounds = " + "9" * 5_000, "5000 digits"),
        (lambda text: "format = 0x" + "f" * 5_000, "format: the number is too large"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused(sample, saved, spoil, cause):
    path = saved(spoil(sample))

    with pytest.raises(LevelError, match=cause) as refusal:
        load_level(path)

    assert str(refusal.value).startswith(f"{path}: ")


def test_a_missing_file_or_a_folder_is_refused_by_name(tmp_path):
    for path in (tmp_path / "absent.toml", tmp_path):
        with pytest.raises(LevelError, match=path.name):
            load_level(str(path))


def test_a_level_is_found_by_id_in_any_case_or_the_nearest_is_suggested():
    assert load_level("Torpedo-RUN") == load_level("torpedo-run")
    with pytest.raises(LevelError, match="did you mean 'torpedo-run'"):
        load_level("torpedo rum")


def test_levels_are_listed_by_book_with_its_signature_level_first():
    books = {name: load_level(name).book for name in level_ids()}
    firsts = [next(name for name in books if books[name] == book) for book in BOOK_IDS]

    assert list(books.values()) == sorted(books.values(), key=BOOK_IDS.index)
    assert tuple(firsts) == SIGNATURES


def test_the_players_levels_are_shelved_and_a_broken_one_hides_no_other(sample, user_home):
    folder = user_folder("levels")
    folder.mkdir(parents=True)
    for name, text in (("broken", "format ="), ("Café", sample), ("torpedo-run", sample)):
        (folder / f"{name}.toml").write_text(text, "utf-8")

    *built_in, twin, own, broken = shelf()

    assert folder.parent == user_home
    assert [entry.id for entry in built_in if entry.level] == level_ids()
    assert own.level == load_level(normalize("NFD", "CAFÉ"))
    assert load_level(twin.id) == own.level != load_level("torpedo-run")
    assert (broken.id, broken.level) == ("broken", None)
    assert "not valid TOML" in broken.problem


VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=3,
)


def slots_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots_in(value[key])


def assert_playable_or_refused(path):
    try:
        level = load_level(path)
    except LevelError as error:
        assert str(error).startswith(f"{path}: ")
    else:
        assert len(Match(level, ("idle", "idle"), 0).battle.world.ships()) == 2


@settings(max_examples=200)
@given(st.data(), st.none() | VALUES)
def test_a_level_with_any_value_changed_is_playable_or_refused(sample, saved, data, value):
    written = tomllib.loads(sample)
    slots = list(slots_in(written))
    holder, key = slots[data.draw(st.integers(0, len(slots) - 1))]
    if value is None:
        del holder[key]
    else:
        holder[key] = value

    assert_playable_or_refused(saved(tomli_w.dumps(written)))


@given(st.integers(0, 800), st.integers(0, 20), st.binary(max_size=4))
def test_a_level_with_any_bytes_changed_is_playable_or_refused(sample, saved, at, cut, put):
    data = sample.encode()

    assert_playable_or_refused(saved(data[:at] + put + data[at + cut :]))


def test_the_example_in_the_docs_is_playable(saved):
    page = (Path(__file__).parents[2] / "docs" / "levels.md").read_text("utf-8")
    level = load_level(saved(page.split("```toml")[1].split("```")[0]))

    assert Match(level, ("captain", "captain"), 0).play_out().winner in ("raiders", "customs")

"""The helm phase that the books of opposed piloting share."""

import pytest

from components.motion import Motion
from components.orders import Orders, Turn
from components.pursuit import Intent
from components.scenario import Goal, Level, Placement, Side
from components.sheet import Band
from components.ship import Hidden, Identity, Ship
from systems import orbit
from systems.books import pursuit
from systems.books.pursuit import Demand
from systems.geometry import band_at
from systems.world import World

BANDS = tuple(Band(str(radius), radius) for radius in (40, 150, 350, 650, 1000))


class Helms:
    """Ships given as name=(x, y, mark, stance). A name's first letter is its side."""

    def __init__(self, **ships):
        self.world = world = World(pursuit.TICKS_PER_ROUND)
        self.ids = {
            name: world.spawn(
                Identity(name, "ship", side=name[0]), Ship(name[0]), Motion(x, y, 0, 90), Orders()
            )
            for name, (x, y, _, _) in ships.items()
        }
        sides = tuple(
            Side(
                id=side,
                name=side,
                goal=Goal(label="Goal", whose=side, fates=()),
                ships=tuple(
                    Placement(name=name, hull="Hull", position=(0, 0))
                    for name in ships
                    if name[0] == side
                ),
            )
            for side in "ab"
        )
        pursuit.engage(world, Level(format=1, title="Test", book="any", sides=sides))
        for rank, (name, (_, _, mark, stance)) in enumerate(ships.items()):
            world.put(self.ids[name], Intent(self.ids.get(mark), stance), Turn(2, rank))
        self.rolled = []

    def award(self, powerless="", **totals):
        def piloting(ship):
            self.rolled.append(self.world.get(ship, Identity).name)
            return totals[self.rolled[-1]]

        return pursuit.award(self.world, BANDS, piloting, lambda s: s != self.ids.get(powerless))

    def fly(self, demands):
        self.world.tick = pursuit.HELM_MOMENT
        pursuit.fly(self.world, demands)
        while self.world.tick < pursuit.TICKS_PER_ROUND:
            orbit.move(self.world)
            self.world.tick += 1

    def gap(self, one, other):
        return self.world.distance(self.ids[one], self.ids[other])

    def band(self, one, other):
        return band_at(BANDS, self.gap(one, other))

    def x(self, name):
        return round(self.world.get(self.ids[name], Motion).x)


@pytest.mark.parametrize(
    ("ours", "theirs", "lead", "gap", "mover"),
    [
        ("close", "open", 1, 250, "a"),
        ("close", "open", -1, 825, "b"),
        ("close", "open", 0, 400, None),
        ("close", "hold", -1, 400, None),
        ("hold", "open", -1, 825, "b"),
    ],
)
def test_the_winner_moves_one_band_and_a_tie_holds(ours, theirs, lead, gap, mover):
    helms = Helms(a=(0, 0, "b", ours), b=(400, 0, "a", theirs))

    helms.fly(helms.award(a=10 + lead, b=10).demands)

    assert helms.gap("a", "b") == pytest.approx(gap)
    assert (helms.x("a") != 0, helms.x("b") != 400) == (mover == "a", mover == "b")


def test_ships_that_agree_roll_nothing_and_still_shift_one_band():
    helms = Helms(a=(0, 0, "b", "close"), b=(800, 0, "a", "close"))

    helms.fly(helms.award().demands)

    assert (helms.rolled, helms.band("a", "b")) == ([], 3)


def test_one_roll_serves_all_of_a_ships_contests():
    helms = Helms(a1=(0, 0, "b", "close"), a2=(0, 99, "b", "close"), b=(500, 0, "a1", "open"))

    helms.fly(helms.award(a1=9, a2=11, b=10).demands)

    assert sorted(helms.rolled) == ["a1", "a2", "b"]
    assert (helms.band("a1", "b"), helms.band("a2", "b")) == (4, 2)


def test_a_powerless_ship_neither_moves_nor_resists():
    helms = Helms(a=(0, 0, "b", "close"), b=(500, 0, "a", "open"))

    helms.fly(helms.award(powerless="b").demands)

    assert (helms.x("a"), helms.x("b")) == (250, 500)


def test_in_a_long_loop_the_lowest_initiative_loses_its_mark():
    helms = Helms(
        a1=(0, 0, "b1", "close"),
        b1=(500, 0, "a2", "close"),
        a2=(500, 500, "b2", "close"),
        b2=(0, 500, "a1", "close"),
    )

    demands = helms.award().demands
    helms.fly(demands)

    assert helms.ids["b2"] not in demands
    assert [helms.band(*pair) for pair in (("a1", "b1"), ("b1", "a2"), ("a2", "b2"))] == [2, 2, 2]


def test_followers_leave_each_other_room():
    helms = Helms(a1=(0, 0, "b", "close"), a2=(-50, 0, "b", "close"), b=(500, 0, None, "close"))

    helms.fly(helms.award().demands)

    assert helms.gap("a1", "a2") >= pursuit.ELBOW_ROOM
    assert helms.gap("a1", "b") == pytest.approx(helms.gap("a2", "b"))


def test_a_player_chooses_the_bearing():
    helms = Helms(a=(0, 0, "b", "hold"), b=(500, 0, None, "hold"))
    helms.world.change(helms.ids["a"], Orders, bearing=(1.0, 0.0))

    helms.fly(helms.award().demands)

    assert helms.x("a") == 1000


@pytest.mark.parametrize(
    ("second", "total", "escapes"), [(-800, 9, True), (-800, 10, False), (-600, 9, False)]
)
def test_escape_needs_the_last_band_from_all_and_a_win_over_every_chaser(second, total, escapes):
    helms = Helms(a=(0, 0, "b1", "open"), b1=(800, 0, "a", "close"), b2=(second, 0, "a", "close"))

    assert helms.award(a=10, b1=5, b2=total).escaping == [helms.ids["a"]] * escapes


def test_a_friend_keeping_station_does_not_prevent_an_escape():
    helms = Helms(a1=(0, 0, "b", "open"), a2=(0, 99, "a1", "hold"), b=(800, 0, "a1", "close"))

    assert helms.award(a1=10, b=5).escaping == [helms.ids["a1"]]


def test_a_runner_in_the_last_band_does_not_follow_its_mark():
    helms = Helms(a1=(0, 0, "b", "open"), a2=(1300, 0, None, "close"), b=(800, 0, "a2", "close"))

    helms.fly(helms.award(a1=10, b=5).demands)

    assert (helms.x("a1"), helms.x("b")) == (0, 1050)


def test_a_hidden_ship_is_neither_followed_nor_resisted():
    helms = Helms(a=(0, 0, "b", "open"), b=(250, 0, "a", "close"))
    helms.world.put(helms.ids["a"], Hidden(("b",)))

    helms.fly(helms.award().demands)
    pursuit.renew_marks(helms.world)

    assert (helms.rolled, helms.x("a"), helms.x("b")) == ([], -250, 250)
    assert helms.world.get(helms.ids["b"], Intent).mark is None


def test_an_imposed_demand_breaks_the_loop_that_it_would_close():
    demands = {1: Demand(2, 95), 2: Demand(3, 95)}

    pursuit.impose(demands, 3, Demand(1, 36))

    assert demands == {1: Demand(2, 95), 3: Demand(1, 36)}


@pytest.mark.parametrize("together", [True, False])
def test_turns_fill_the_action_phase_in_order_of_initiative(together):
    world = World(pursuit.TICKS_PER_ROUND)
    totals = {world.spawn(Orders()): total for total in (5, 20, 20, *range(6, 19))}

    pursuit.schedule(world, totals, ties_together=together)

    turns = [world.get(ship, Turn) for ship in sorted(totals, key=totals.get, reverse=True)]
    assert [turn.rank for turn in turns] == list(range(len(turns)))
    assert 0 < turns[0].moment <= turns[1].moment < turns[-1].moment < pursuit.HELM_MOMENT
    assert (turns[0].moment == turns[1].moment) == together

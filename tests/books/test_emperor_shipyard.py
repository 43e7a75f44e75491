"""Last Emperor's line items, mass and equipment-first construction."""

import pytest
from msgspec.structs import replace

from components.design import Design
from systems.books import book_named
from systems.books.emperor.bill import build, fit_hull
from systems.books.emperor.construction import class_of
from systems.refit import refitted

CATALOGUE = book_named("emperor").catalogue


@pytest.mark.parametrize(
    ("stats", "ware", "spaces"),
    [
        ({"sensor": 1}, "sensor", 100),
        ({"sensor": 2}, "sensor", 200),
        ({"sensor": 3}, "sensor", 400),
        ({"sensor": 4}, "sensor", 800),
        ({"seats": 7}, "seats", 7 * 2),
        ({"cabins": 7}, "cabins", 7 * 6),
        ({"luxury": 33}, "luxury", 33),
        ({"cargo": 500}, "cargo", 500),
        ({"long_term": 0}, "crew", 72),
        ({"long_term": 1}, "crew", 72 * 5),
        ({"stealth": 1}, "stealth", 1_000),
        ({"dynamic": 1}, "dynamic", 2_400),
        ({"hangar": 2}, "hangar", 90),
        ({}, "pods", 72 // 4),
    ],
)
def test_each_line_of_a_battleship_takes_its_spaces(stats, ware, spaces):
    assert build(Design(hull="Battleship", stats=stats)).line(ware).cost == spaces


@pytest.mark.parametrize("hull", [hull.name for hull in CATALOGUE.hulls])
def test_the_lines_add_up_to_the_spaces_used(hull):
    built = build(Design(hull=hull, parts=("Workshop",), stats={"cabins": 1, "cargo": 3}))
    assert sum(line.cost for line in built.lines) == built.allowances[0].used


@pytest.mark.parametrize(("troops", "airlocks"), [(0, 1), (6, 1), (7, 2), (26, 3)])
def test_there_is_an_airlock_for_every_ten_crew(troops, airlocks):
    assert build(Design(hull="Escort", stats={"troops": troops})).line("airlocks").count == airlocks


def test_a_space_weighs_one_three_or_eight_tons():
    stats = {"acceleration": 1, "cargo": 300, "pods": 0}
    assert build(Design(hull="Trader", stats=stats)).block["Tons"] == f"{800 + 900 + 600:,}"


@pytest.mark.parametrize(
    ("design", "hull"),
    [
        (Design(hull="Fighter"), "Fighter"),
        (Design(hull="Fighter", stats={"cabins": 6}), "Escort"),
        (Design(hull="Escort", stats={"sensor": 2}), "Destroyer"),
        (Design(hull="Trader", parts=("Spinal lance",)), "Trader"),
        (Design(hull="Trader", stats={"cargo": 20_000}), "Battleship"),
    ],
)
def test_equipment_first_finds_the_smallest_legal_hull_and_keeps_the_equipment(design, hull):
    fitted, _ = fit_hull(design, None)
    before, after = build(design), build(fitted)

    assert (fitted.hull, after.faults) == (hull, ())
    chosen = [one for one in before.lines if one.ware.kind != "fixed" and not one.automatic]
    assert all(after.line(one.ware.id).count == one.count for one in chosen[1:])
    for spaces in range(max(10, after.cost - 120), after.cost):
        smaller = replace(fitted, stats=fitted.stats | {"spaces": spaces})
        assert build(smaller).faults or class_of(spaces) is not class_of(after.cost)


def test_no_hull_holds_more_than_all_of_itself():
    design = Design(hull="Corvette", stats={"acceleration": 5, "handling": 5})
    fitted, told = fit_hull(design, None)
    assert fitted == design and told.startswith("No hull")


def test_stock_weapons_come_off_one_at_a_time_down_to_none():
    design = Design(hull="Escort")
    design = refitted(design, build(design), "Heavy laser", 0)
    assert build(design).block["Weapons"] == "Light laser"
    design = refitted(design, build(design), "Light laser", 0)
    assert build(design).block["Weapons"] == "no weapons fitted"

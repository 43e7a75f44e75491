"""Draws a star chart from a seed, and measures it."""

from itertools import combinations
from math import dist, inf
from random import Random

from components.voyage import Chart, Charter, Place

COLUMNS = (1, 2, 3, 3, 3, 3, 1)
WIDTH = 2.0
_SCATTER = (0.15, 0.13)
_CROWDING = 0.93
"""Under 1, it lets in a few lanes that pass near a third place, which gives more routes."""


def draw_chart(charter: Charter, seed: int) -> Chart:
    chance = Random(f"chart {seed}").random
    points = [
        (
            WIDTH * column / (len(COLUMNS) - 1) + _SCATTER[0] * (chance() - 0.5) * (rows > 1),
            0.5 + 0.41 * (row - (rows - 1) / 2) + _SCATTER[1] * (chance() - 0.5),
        )
        for column, rows in enumerate(COLUMNS)
        for row in range(rows)
    ]
    # Each kind is spread along the chart, so that no seed puts every port at one end.
    dealt = sorted(
        ((index + chance()) / kind.number, id)
        for id, kind in charter.kinds.items()
        for index in range(kind.number)
    )
    kinds = (charter.start, *(id for _, id in dealt), charter.end)
    names = sorted(charter.places, key=lambda _: chance())
    places = tuple(
        Place(charter.kinds[kind].name or names.pop(), kind, round(x, 3), round(y, 3))
        for kind, (x, y) in zip(kinds, points, strict=True)
    )
    lanes = tuple(pair for pair in combinations(range(len(places)), 2) if _is_open(places, *pair))
    return Chart(places, lanes)


def neighbours(chart: Chart, place: int) -> list[int]:
    return sorted(a + b - place for a, b in chart.lanes if place in (a, b))


def distance(chart: Chart, charter: Charter, a: int, b: int) -> int:
    """In the charter's unit, as the crow flies."""
    return round(charter.span * _gap(chart.places[a], chart.places[b]))


def by_lane(chart: Chart, charter: Charter, end: int) -> list[float]:
    """How far every place is from one, along the lanes."""
    far = [0.0 if place == end else inf for place in range(len(chart.places))]
    legs = [(a, b, distance(chart, charter, a, b)) for a, b in chart.lanes]
    for _ in chart.places:
        for a, b, length in legs:
            far[a], far[b] = min(far[a], far[b] + length), min(far[b], far[a] + length)
    return far


def detour(chart: Chart, charter: Charter, start: int, by: int, end: int) -> float:
    """What going by a neighbour adds to the shortest route."""
    far = by_lane(chart, charter, end)
    return distance(chart, charter, start, by) + far[by] - far[start]


def _gap(a: Place, b: Place) -> float:
    return dist((a.x, a.y), (b.x, b.y))


def _is_open(places: tuple[Place, ...], a: int, b: int) -> bool:
    """A Gabriel graph, loosened: it stays connected, and its lanes seldom cross."""
    one, other = places[a], places[b]
    return all(
        _gap(one, third) ** 2 + _gap(other, third) ** 2 >= _CROWDING * _gap(one, other) ** 2
        for third in places
    )

"""What a ship's size, crew and wounds add to its rolls."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from components.rolls import Check, Modifier
from components.sun import Bulk, Condition, Systems, Vessel
from systems.books.sun.tables import HOUSE, PRINTED, QUALITIES, SIZES, TABLES, WRECKED
from systems.view import View

Terms = tuple[Modifier, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Exposure:
    """A ship or object as a target: Defense is `base` plus `defense`."""

    base: int
    defense: Terms
    hardness: int


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """Like ships in like states share one profile, so rolls can be cached by its identity."""

    size: int
    quality: int
    attribute: int
    weapons: tuple[str, ...]
    systems: Systems
    posts: tuple[str, ...]
    strain: Terms
    checks: Terms
    aim: Terms
    exposure: Exposure
    crippled: bool
    disabled: bool
    grappled: bool
    evacuating: bool


def terms(**values: int) -> Terms:
    """A modifier for each named rule that changes anything."""
    return tuple([Modifier(f"sun.{name}", int(value)) for name, value in values.items() if value])


def standing(hp: int) -> int:
    """The crew still at their posts."""
    return -(-hp // HOUSE.hp_per_person)


def profile(view: View, ship: int) -> Profile:
    return _profile(view.get(ship, Vessel), view.get(ship, Condition))


def unharmed(vessel: Vessel) -> Profile:
    return _profile(vessel, Condition(vessel.full_hp))


def free_ships(view: View, ships: Iterable[int]) -> list[int]:
    """Those that are neither disabled nor grappled."""
    return [s for s in ships if not ((crew := profile(view, s)).disabled or crew.grappled)]


def exposure(view: View, target: int) -> Exposure:
    bulk = view.find(target, Bulk)
    return _bare(bulk.defense, bulk.hardness) if bulk else profile(view, target).exposure


@lru_cache(maxsize=2048)
def crew_check(rule: str, crew: Profile, dc: int, difficulty: Terms = ()) -> Check:
    """d20 + Skill + attribute, less whatever ails the crew."""
    return Check(rule, "d20", crew.checks, dc, difficulty)


@lru_cache(maxsize=64)
def _bare(defense: int, hardness: int) -> Exposure:
    return Exposure(defense, (), hardness)


@lru_cache(maxsize=4096)
def _profile(vessel: Vessel, now: Condition) -> Profile:
    wounds = (3 * now.hp <= 2 * vessel.full_hp) + (3 * now.hp <= vessel.full_hp)
    return _derive(
        vessel,
        now.systems,
        wounds,
        min(standing(now.hp), len(TABLES.posts)),
        now.shaken > 0,
        now.weightless > 0 and vessel.quality == 0,
        now.grappled,
        now.evacuating,
    )


@lru_cache(maxsize=4096)
def _derive(
    vessel: Vessel,
    systems: Systems,
    wounds: int,
    manned: int,
    shaken: bool,
    floundering: bool,
    grappled: bool,
    evacuating: bool,
) -> Profile:
    size, quality = SIZES[vessel.size], QUALITIES[vessel.quality]
    posts = tuple(post.name for post in TABLES.posts[:manned] if post.name not in vessel.vacant)
    piloted = not (vessel.automated or evacuating)
    strain = terms(
        wounds=PRINTED.wounds[wounds],
        shaken=HOUSE.shaken * shaken,
        weightless=PRINTED.weightless * floundering,
    )
    checks = terms(
        skill=quality.skill, attribute=quality.attribute, no_pilot=size.no_pilot * (not piloted)
    )
    aim = terms(
        attribute=quality.attribute * ("gunner" in posts),
        size=size.modifier,
        targeting=min(size.targeting, 0) if systems.targeting else size.targeting,
        defense_hit=PRINTED.damaged_system * (systems.defense > 0),
    )
    nimble = piloted and not grappled and systems.engines < WRECKED
    defense = terms(
        size=size.modifier,
        pilot=quality.pilot * piloted,
        attribute=quality.attribute * nimble,
        auto_system=size.auto * (not piloted),
    )
    return Profile(
        size=vessel.size,
        quality=vessel.quality,
        attribute=quality.attribute,
        weapons=vessel.weapons,
        systems=systems,
        posts=posts,
        strain=strain,
        checks=checks + strain,
        aim=aim + strain,
        exposure=_exposed(defense, vessel.hardness),
        crippled=wounds == 2,
        disabled=wounds == 2 or evacuating or systems.engines >= 2,
        grappled=grappled,
        evacuating=evacuating,
    )


@lru_cache(maxsize=1024)
def _exposed(defense: Terms, hardness: int) -> Exposure:
    return Exposure(PRINTED.defense, defense, hardness)

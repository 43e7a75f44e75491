"""A question for the Odds lab: some dice, or an attack that a real battle is asked to offer."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from components.demo import Demo, StagedShip
from components.design import Hull
from components.orders import Offer
from components.ship import Hidden
from game.hud.chart import spread_of
from game.learn.rehearsal import main_roll
from levels.demos import proving_ground
from levels.demos.staging import staged
from levels.loader import checked
from systems import odds
from systems.books import BOOK_IDS, book_named
from systems.data import skies
from systems.demos import Performance
from systems.distribution import Distribution


class Attack(NamedTuple):
    """Each field is one of the lab's steppers."""

    book: str
    range: str = ""
    attacker: str = ""
    crew: str = ""
    target: str = ""
    their_crew: str = ""
    weapon: str = ""


def choices(attack: Attack, field: str) -> list[str]:
    """What a field may be, given those before it."""
    if field == "book":
        return list(BOOK_IDS)
    book = book_named(attack.book)
    hulls, crews = book.catalogue.hulls, list(book.catalogue.crews)
    lists: dict[str, Callable[[], list[str]]] = {
        "range": lambda: [band.name for band in book.bands],
        "attacker": lambda: [hull.name for hull in hulls],
        "crew": lambda: crews,
        "target": lambda: [h.name for h in hulls if _skies(h, _hull(attack, attack.attacker))],
        "their_crew": lambda: crews,
        "weapon": lambda: list(_weapons(attack)) or [""],
    }
    return lists[field]()


def settled(attack: Attack) -> Attack:
    """With every field that does not suit the others replaced by the book's usual one."""
    ground, crew = proving_ground(attack.book), book_named(attack.book).catalogue.default_crew
    usual = {
        "range": ground.theirs[0].at,
        "attacker": ground.ours[0].hull,
        "target": ground.theirs[0].hull,
    }
    values = attack._asdict()
    for field in Attack._fields:
        possible = choices(Attack(**values), field)
        if values[field] not in possible:
            wanted = usual.get(field, crew)
            values[field] = wanted if wanted in possible else possible[0]
    return Attack(**values)


def stepped(attack: Attack, field: str, way: int) -> Attack:
    possible = choices(attack, field)
    choice = possible[(possible.index(getattr(attack, field)) + way) % len(possible)]
    return settled(Attack(choice) if field == "book" else attack._replace(**{field: choice}))


def offer_at(attack: Attack, band: str) -> Offer | None:
    return _offers(attack._replace(range=band, weapon="")).get(attack.weapon)


def spread_for(offer: Offer) -> Distribution | None:
    """Of its damage, or else of its roll."""
    roll = main_roll(offer)
    return odds.damage(offer.strike) if offer.strike else spread_of(roll) if roll else None


def _hull(attack: Attack, name: str) -> Hull:
    return next(hull for hull in book_named(attack.book).catalogue.hulls if hull.name == name)


def _skies(*hulls: Hull) -> list[str]:
    """Those that all can fight under, empty ones first."""
    shared = [sky for sky in skies() if all(sky in (hull.skies or (sky,)) for hull in hulls)]
    return sorted(shared, key=lambda sky: bool(skies()[sky].lights))


def _weapons(attack: Attack) -> dict[str, Offer]:
    """All that is offered at any range, whatever does damage first."""
    found: dict[str, Offer] = {}
    for band in choices(attack, "range"):
        found |= _offers(attack._replace(range=band, weapon=""))
    return dict(sorted(found.items(), key=lambda item: item[1].strike is None))


@lru_cache(maxsize=128)
def _offers(attack: Attack) -> dict[str, Offer]:
    ground = proving_ground(attack.book)
    ours = StagedShip(name=ground.ours[0].name, hull=attack.attacker, crew=attack.crew)
    theirs = replace(ground.theirs[0], hull=attack.target, crew=attack.their_crew, at=attack.range)
    sky = _skies(_hull(attack, attack.attacker), _hull(attack, attack.target))[0]
    script = replace(ground, ours=(ours,), theirs=(theirs,), sky=sky)
    level = checked(staged(attack.book, script, "the Odds lab"), "the Odds lab")
    battle = Performance(Demo("lab", script, level)).battle
    ship, target = battle.world.ships()[0], battle.world.ships(level.sides[1].id)[0]
    for entity in (ship, target):
        battle.world.drop(entity, Hidden)
    return {
        f"{offer.label} {offer.variant}".strip(): offer
        for offer in battle.offers(ship)
        if offer.target == target and odds.offer_chance(offer) is not None
    }

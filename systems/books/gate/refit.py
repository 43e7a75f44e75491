"""The catalogue, and a stat block with its crew and modifications as components."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt

from msgspec.structs import replace

from components import design
from components.assault import Sidearm
from components.component import Component
from components.design import Build, Catalogue, Design, Fault, Fixture, Option
from components.gate import Armament, Battery, Cloak, Crew, Dormant, Hull, Shields, Terrain, Vessel
from components.scenario import Body
from components.ship import People, Targetable
from systems.books.gate.tables import TABLES, YARD, Modification, StatBlock
from systems.refit import counted

MOST_HANDS = 20_000


def build(plan: Design) -> Build:
    """Stat blocks already include their own modifications, so only bought ones change them."""
    block = TABLES.hulls[plan.hull]
    bought = [TABLES.modifications[part] for part in plan.parts if part in TABLES.modifications]
    stock = [TABLES.modifications[name] for name, n in block.fitted.items() for _ in range(n)]
    batteries = _batteries(block, stock, bought)
    hands = plan.stats.get("hands", _complement(block, batteries))
    grade = plan.crew or TABLES.default_crew
    shield = block.shield + sum(part.shield for part in bought)
    launchers = sum(one.mounts for one in batteries if one.weapon == "proton-missile")
    components: list[Component] = [
        Vessel(
            plan.hull,
            block.nature,
            block.armor_class + sum(part.armor_class for part in bought),
            TABLES.movement.index(block.movement) + sum(part.movement for part in bought),
            block.targeting + sum(part.targeting for part in bought),
            _strength(block, batteries),
            any(part.ftl for part in stock + bought),
        ),
        Hull(block.hit_points - plan.stats.get("damage", 0), block.hit_points),
        Shields(shield, shield, sum(part.capacitors for part in stock + bought)),
        Crew(grade, *TABLES.crews[grade], hands, block.crew, _sidearm(plan, bought)),
        Armament(batteries, launchers * TABLES.missiles.store, plan.stats.get("charge", 0)),
        People(hands),
    ]
    if any(part.cloak for part in bought):
        components.append(Cloak())
    if block.nature == "mine":
        components.append(Dormant())
    return Build(tuple(components), tuple(_faults(plan, block, hands)))


def furnish(body: Body) -> tuple[Component, ...]:
    """A planet or moon that belongs to a side can be fired on with a planetary laser."""
    inhabited = body.side and TABLES.fixtures[body.kind].well
    return (Terrain(body.kind), *([Targetable()] if inhabited else []))


def _batteries(
    block: StatBlock, stock: list[Modification], bought: list[Modification]
) -> tuple[Battery, ...]:
    batteries = [
        Battery(one.weapon, one.mounts, one.control, one.dice or TABLES.weapons[one.weapon].dice)
        for one in block.attack
    ]
    # A tractor beam is worked from the bridge, and is the one weapon that no Attack line lists.
    beams = [part for part in stock if part.weapon == "tractor-beam"]
    for weapon, number in Counter(part.weapon for part in beams + bought if part.weapon).items():
        index = next((i for i, one in enumerate(batteries) if one.weapon == weapon), None)
        if index is None:
            linked = weapon == "tractor-beam" or block.nature == "starfighter"
            dice = TABLES.weapons[weapon].dice
            batteries.append(Battery(weapon, number, "pilot" if linked else "gunner", dice))
        else:
            batteries[index] = replace(batteries[index], mounts=batteries[index].mounts + number)
    if automated := sum(part.automates for part in stock + bought):
        index = _first_laser(block)
        guns = batteries[index]
        batteries[index : index + 1] = (
            replace(guns, mounts=automated, control="automated"),
            replace(guns, mounts=guns.mounts - automated),
        )
    return tuple(one for one in batteries if one.mounts > 0)


def _first_laser(block: StatBlock) -> int:
    return next((i for i, one in enumerate(block.attack) if one.weapon.endswith("laser")), 0)


def _complement(block: StatBlock, batteries: tuple[Battery, ...]) -> int:
    return block.crew + sum(one.mounts for one in batteries if one.control == "gunner")


def _sidearm(plan: Design, bought: list[Modification]) -> Sidearm:
    name = next((part for part in plan.parts if part in TABLES.sidearms), TABLES.boarding.sidearm)
    sidearm = replace(TABLES.sidearms[name], scoped=any(part.scopes for part in bought))
    energy = any(part.energy for part in bought)
    return replace(sidearm, shots=TABLES.boarding.energy_shots) if energy else sidearm


def _strength(block: StatBlock, batteries: tuple[Battery, ...]) -> float:
    """The root of firepower times staying power, with a Star Fighter near 1."""
    firepower = sum(one.mounts * one.dice for one in batteries)
    return round(
        sqrt(firepower * (block.hit_points + 5 * block.shield) * block.armor_class) / 50, 1
    )


def purchase_limit(block: StatBlock, name: str) -> int:
    """How many of a modification a hull can have, counting its own."""
    part = TABLES.modifications[name]
    points = (block.attack[_first_laser(block)],) if part.automates else block.attack
    return part.most or sum(one.mounts for one in points)


def refusal(hull: str, name: str) -> str:
    """Why a hull cannot buy a modification at all, if it cannot."""
    block, part = TABLES.hulls[hull], TABLES.modifications[name]
    if block.hit_points < part.least_hit_points:
        return f"{name} needs a hull of {part.least_hit_points} hit points"
    if any(one.weapon == part.weapon and one.dice for one in block.attack):
        return f"A {hull} carries only its own {name}"
    return ""


def _faults(plan: Design, block: StatBlock, hands: int) -> Iterator[Fault]:
    if not block.crew and (plan.parts or hands):
        yield Fault("", f"A {plan.hull} takes no modifications and no crew")
    if hands < block.crew:
        yield Fault("hands", f"A {plan.hull} needs at least {block.crew} hands")
    if plan.stats.get("damage", 0) >= block.hit_points:
        yield Fault("", f"A {plan.hull} has only {block.hit_points} hit points to lose")
    if len(sidearms := [part for part in plan.parts if part in TABLES.sidearms]) > 1:
        yield Fault(sidearms[-1], "A crew carries one kind of personal weapon")
    for name, number in Counter(plan.parts).items():
        if name not in TABLES.modifications:
            continue
        most = purchase_limit(block, name)
        if number + block.fitted.get(name, 0) > most:
            yield Fault(name, f"A {plan.hull} has room for {name} ×{most}, counting its own")
        if reason := refusal(plan.hull, name):
            yield Fault(name, reason)


def _stat_block(name: str, block: StatBlock) -> design.Hull:
    attacks = [
        f"{counted(TABLES.weapons[one.weapon].name, one.mounts)}"
        f" ({one.dice or TABLES.weapons[one.weapon].dice}d6)"
        for one in block.attack
    ]
    stats: dict[str, str | int] = {
        "Armor Class": block.armor_class,
        "Hit Points": block.hit_points,
        "Shield": block.shield,
        "Movement": block.movement,
        "Targeting": f"{block.targeting:+}",
        "Crew": block.crew,
        "Attack": ", ".join(attacks),
        "Modifications": ", ".join(counted(part, n) for part, n in block.fitted.items()),
    }
    look = "gate." + name.lower().replace(" ", "-")
    strength, ours = _strength(block, _batteries(block, [], [])), block.nature == "monster"
    return design.Hull(name, look, stats, strength, basis="house" if ours else "printed")


CATALOGUE = Catalogue(
    hulls=tuple(_stat_block(name, block) for name, block in TABLES.hulls.items()),
    crews=tuple(TABLES.crews),
    default_crew=TABLES.default_crew,
    parts=(*TABLES.modifications, *TABLES.sidearms),
    stats={
        "hands": (0, MOST_HANDS),
        "damage": (0, max(block.hit_points for block in TABLES.hulls.values()) - 1),
        "charge": (0, TABLES.planetary.charge),
    },
    wares=YARD.wares,
    currency="credits",
    fixtures=tuple(Fixture(name, name, kind.radius) for name, kind in TABLES.fixtures.items()),
    options=(
        Option(
            "escape",
            "Ways out",
            ("open", "warp only"),
            "Whether a ship at Extreme range can break contact, or must jump to get away.",
        ),
    ),
    fates=("destroyed", "disabled", "captured", "escaped", "warped"),
    defeats=("destroyed", "disabled", "captured"),
)

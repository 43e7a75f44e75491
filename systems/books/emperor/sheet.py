"""What the map and the ship cards show."""

from collections.abc import Iterator

from components.emperor import (
    Armament,
    Boarded,
    Contact,
    Crew,
    DamageControl,
    Docked,
    Escaping,
    Fumbled,
    Hangar,
    Hazard,
    Hulk,
    Initiative,
    Jolted,
    Pods,
    Ratings,
    Structure,
    Undetected,
)
from components.sheet import Gauge, Link, Mark, Part, Ring, Sheet, Status, Tone
from components.ship import Fate, Identity, People, Ship
from systems.books.emperor.gunnery import label_of
from systems.books.emperor.hulks import last_round
from systems.books.emperor.standing import drive, jolt_on
from systems.books.emperor.tables import BATTLE, WEAPONS
from systems.view import View


def sheet(view: View, entity: int) -> Sheet:
    if view.has(entity, Ratings):
        return _ship(view, entity)
    if hazard := view.find(entity, Hazard):
        return Sheet("Hazard", rings=(Ring("Hazard", hazard.reach, "warn"),))
    if contact := view.find(entity, Contact):
        return Sheet("Unresolved", stats=(("Stealth", str(contact.stealth)),))
    if pods := view.find(entity, Pods):
        return Sheet(f"{view.get(entity, People).count} aboard", count=pods.count)
    return Sheet()


def marks(view: View) -> tuple[Mark, ...]:
    """When each hulk that is still manned will break up."""
    return tuple(
        Mark(last_round(hulk), f"{view.get(ship, Identity).name} breaks up")
        for ship, hulk in view.each(Hulk)
        if view.has(ship, Ship)
    )


def _ship(view: View, ship: int) -> Sheet:
    ratings, structure = view.get(ship, Ratings), view.get(ship, Structure)
    fitness = structure.left / structure.maximum
    if fate := view.find(ship, Fate):
        return Sheet(f"{ratings.hull} · {fate.kind}", fitness=fitness)
    crew, docked = view.get(ship, Crew), view.find(ship, Docked)
    acceleration, handling = drive(view, ship)
    return Sheet(
        f"{ratings.hull} · {crew.grade}",
        gauges=tuple(_gauges(view, ship)),
        statuses=tuple(_statuses(view, ship)),
        stats=(
            ("Durability", str(ratings.durability)),
            ("Acceleration", str(max(0, acceleration - jolt_on(view, ship)))),
            ("Handling", f"{handling:+}"),
            ("Sensor", f"{ratings.sensor:+}"),
            ("Stealth", str(ratings.stealth)),
            ("Crew", f"{view.get(ship, People).count} · {crew.pool} dice"),
            ("Initiative", str(view.get(ship, Initiative).total)),
        ),
        parts=tuple(_parts(view, ship)),
        links=(Link("boarding", docked.target),) if docked else (),
        fitness=fitness,
    )


def _gauges(view: View, ship: int) -> Iterator[Gauge]:
    structure = view.get(ship, Structure)
    left, full = structure.left, structure.maximum
    tone: Tone = "good" if 2 * left > full else "warn" if 4 * left > full else "bad"
    yield Gauge("Structure", "hull", left, full, tone, rule="emperor.structure")
    if hulk := view.find(ship, Hulk):
        yield Gauge("Hulk", "skull", full - hulk.battered, full, "bad", rule="emperor.hulk")
    if boarded := view.find(ship, Boarded):
        lead = BATTLE.capture_lead
        yield Gauge(
            "Boarders' lead",
            "board",
            lead + boarded.lead,
            2 * lead,
            "bad",
            (lead,),
            rule="emperor.boarding",
        )
    if control := view.find(ship, DamageControl):
        yield Gauge(
            "Repair reserve", "repair", control.reserve, full, rule="emperor.damage_control"
        )
        if control.due:
            turns = BATTLE.repair_turns
            yield Gauge(
                "Teams' work",
                "crew",
                turns - 1 - (control.due - view.round),
                turns,
                rule="emperor.damage_control",
            )
    for battery in view.get(ship, Armament).batteries:
        weapon = WEAPONS[battery.weapon]
        if battery.volleys is not None and weapon.volleys:
            yield Gauge(
                "Missiles",
                weapon.icon,
                battery.volleys,
                weapon.volleys,
                rule="emperor.missile_rack",
            )
    if hangar := view.find(ship, Hangar):
        yield Gauge(
            "Hangar", "takeoff", hangar.craft - hangar.launched, hangar.craft, rule="emperor.hangar"
        )


def _statuses(view: View, ship: int) -> Iterator[Status]:
    structure = view.get(ship, Structure)
    if hulk := view.find(ship, Hulk):
        label = f"Hulk: breaks up after round {last_round(hulk)}"
        yield Status("emperor.hulk", label, "skull", "bad", trail="smoke")
    elif 2 * structure.left <= structure.maximum:
        yield Status("emperor.structure", "Holed", "hull", "warn", trail="vent")
    if view.has(ship, Undetected):
        yield Status("emperor.stealth", "Undetected", "hidden", "good", halo="cloak")
    if view.has(ship, Jolted):
        yield Status("emperor.jolt", "Drive jolted", "ion", "warn", halo="ion")
    if aim := max((battery.aim for battery in view.get(ship, Armament).batteries), default=0):
        strength = aim / BATTLE.most_aim
        yield Status("emperor.aim", f"Aimed +{aim}", "aim", "good", "charge", strength=strength)
    if view.has(ship, Docked):
        yield Status("emperor.docking", "Docked", "dock")
    if boarded := view.find(ship, Boarded):
        yield Status(
            "emperor.boarding", f"Boarded {boarded.lead:+}", "board", "bad", trail="sparks"
        )
    if view.has(ship, Escaping):
        yield Status("emperor.escape", "Escaping", "open", "good")
    for station in view.get(ship, Fumbled).stations:
        yield Status("emperor.chance_die", f"Fumbled: {station}", "crew", "warn")


def _parts(view: View, ship: int) -> Iterator[Part]:
    dead = view.has(ship, Hulk)
    for battery in view.get(ship, Armament).batteries:
        aimed = f" +{battery.aim}" if battery.aim else ""
        tone: Tone = "bad" if dead or battery.volleys == 0 else "good" if aimed else "plain"
        yield Part(label_of(battery) + aimed, tone)
    if control := view.find(ship, DamageControl):
        yield Part(f"Teams ×{control.teams}", "warn" if control.due else "plain")
        if control.workshop:
            yield Part("Workshop")
    if pods := view.get(ship, Pods).count:
        yield Part(f"Pods ×{pods}")

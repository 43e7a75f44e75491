"""Radiation in the Rainbow Aura, and meteors."""

from typing import NamedTuple

from components.events import GaugeChanged, StatusChanged, Struck
from components.motion import Engine, Fixed, Motion
from components.rolls import Amount, Lookup
from components.ship import Identity
from systems.books.sun.damage import hit, through_armour, wound
from systems.books.sun.profile import crew_check, profile
from systems.books.sun.tables import HOUSE, TABLES, rows_of
from systems.geometry import distance
from systems.view import View
from systems.world import World

METEOR = Lookup("sun.meteor", "d%", (), rows_of(TABLES.meteors))
SICKNESS = Amount("sun.sickness", HOUSE.radiation, floor=0)


class Aura(NamedTuple):
    entity: int
    centre: Motion
    radius: float

    def depth(self, place: Motion) -> float:
        """From 0 at the edge or outside, to 1 at the centre."""
        return max(0.0, 1 - distance(self.centre, place) / self.radius)


def aura_of(view: View) -> Aura | None:
    for light, _ in view.each(Fixed):
        identity = view.get(light, Identity)
        if identity.look == "aura":
            return Aura(light, view.get(light, Motion), identity.radius)
    return None


def irradiate(world: World) -> None:
    """Each ship in the Aura passes a check or has crew fall sick. Hardness is no help."""
    aura = aura_of(world)
    if aura is None:
        return
    for ship in world.ships():
        if not aura.depth(world.get(ship, Motion)):
            continue
        shelter = crew_check("sun.radiation", profile(world, ship), HOUSE.routine_dc)
        if not world.roll(shelter, ship).success:
            sick = world.roll(SICKNESS, ship).total
            if lost := wound(world, ship, sick * HOUSE.hp_per_person, lethal=False):
                world.emit(GaugeChanged("sun.radiation", "sickens", ship, value=-lost))


def roll_meteor(world: World) -> None:
    """One ship a round risks a meteoroid, which it must first detect and then dodge."""
    ships = world.ships()
    if not ships:
        return
    ship = ships[world.dice.roll(Amount("sun.meteor_path", f"d{len(ships)}")).total - 1]
    meteor = TABLES.meteors[world.roll(METEOR, ship).row]
    if not meteor.dice:
        return
    crew = profile(world, ship)
    if (
        world.get(ship, Engine).thrust > 0
        and world.roll(crew_check("sun.meteor_watch", crew, meteor.detect), ship).success
        and world.roll(crew_check("sun.meteor_dodge", crew, meteor.dodge), ship).success
    ):
        world.emit(StatusChanged("sun.meteor", "dodged", ship, detail=meteor.label))
        return
    impact = through_armour("sun.damage", meteor.dice, crew.exposure.hardness)
    damage = world.roll(impact, ship).total
    world.emit(Struck("sun.meteor", "strikes", ship, value=damage, detail=meteor.label))
    hit(world, ship, damage)

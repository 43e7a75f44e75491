"""Officers at their posts, when the part around them is hit."""

from msgspec.structs import replace

from components.dogfight import Officers
from components.events import GaugeChanged, StatusChanged
from components.ship import People
from systems.books.dogfight.craft import fitted, has_working
from systems.books.dogfight.dexterity import save
from systems.books.dogfight.tables import HOUSE
from systems.books.dogfight.vacuum import cast_out
from systems.world import World


def endanger(world: World, ship: int, damage: int, post: str | None = None) -> None:
    """Whoever serves at a post, or everyone, saves for half the damage or is blown outside.

    One who stays aboard with no health left lives only if there is a Sick Bay.
    """
    aboard = []
    for officer in world.get(ship, Officers).aboard:
        if post not in (None, officer.post):
            aboard.append(officer)
            continue
        saved = world.roll(save(world, ship, "officer-save"), ship).success
        health = officer.health - (damage // 2 if saved else damage)
        hurt = replace(officer, health=max(0, health))
        killed = health <= -HOUSE.officer_health or (
            saved and health <= 0 and not has_working(world, ship, "sick-bay")
        )
        if killed:
            world.change(ship, People, count=max(0, world.get(ship, People).count - 1))
            world.emit(StatusChanged("dogfight.officer-save", "killed", ship, detail=hurt.title))
        elif saved:
            aboard.append(hurt)
            world.emit(StatusChanged("dogfight.officer-save", "wounded", ship, detail=hurt.title))
        else:
            cast_out(world, ship, hurt, suited=fitted(world, ship, "Space Suit"))
    world.put(ship, Officers(tuple(aboard)))


def tend_wounded(world: World, ship: int) -> None:
    """A working Sick Bay gives every wounded officer some health back each turn."""
    aboard = world.get(ship, Officers).aboard
    if all(one.health == HOUSE.officer_health for one in aboard):
        return
    if has_working(world, ship, "sick-bay"):
        tended = tuple(
            replace(one, health=min(HOUSE.officer_health, one.health + HOUSE.sick_bay_heals))
            for one in aboard
        )
        world.put(ship, Officers(tended))
        world.emit(GaugeChanged("dogfight.sick-bay", "tended", ship, value=HOUSE.sick_bay_heals))

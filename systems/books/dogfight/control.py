"""Losing control, stalling, falling and crashing."""

from components.dogfight import Berthed, Held, Pilot
from components.events import StatusChanged, Struck
from components.motion import Facing
from components.rolls import Amount, Check, Contest, Outcome
from systems.books.dogfight.craft import (
    arena,
    attractor,
    fitted,
    in_gravity,
    is_helmless,
    is_out,
    vehicle,
)
from systems.books.dogfight.damage import absorb, suffer
from systems.books.dogfight.dexterity import save
from systems.books.dogfight.paths import flourish
from systems.books.dogfight.tables import HOUSE, PRINTED
from systems.books.dogfight.tailing import disentangle, lose_tail
from systems.geometry import turned, unit
from systems.view import View
from systems.world import World

_SPIN = (0.8, 0.6)


def attempt(world: World, ship: int, roll: Check | Contest, target: int | None = None) -> Outcome:
    """Throw a manoeuvre roll. A natural 1 leaves the next one at a disadvantage."""
    outcome = world.roll(roll, ship, target)
    world.change(ship, Pilot, fumbled=outcome.natural == 1)
    if outcome.natural == 1:
        world.emit(StatusChanged("dogfight.fumble", "fumbled", ship))
    return outcome


def keep_control(world: World, ship: int, name: str = "control") -> bool:
    """Save, or tumble and lose every tactical advantage."""
    if world.roll(save(world, ship, name), ship).success:
        return True
    lose_tail(world, ship)
    world.change(ship, Pilot, tumbling=True, ready=False)
    world.emit(StatusChanged("dogfight.control", "lost", ship))
    flourish(world, ship, "tumble")
    return False


def regain_control(world: World, ship: int) -> bool:
    regained = bool(world.roll(save(world, ship), ship).success)
    if regained:
        steady(world, ship)
    return regained


def steady(world: World, ship: int) -> None:
    if world.get(ship, Pilot).tumbling:
        world.change(ship, Pilot, tumbling=False, path="")
        world.emit(StatusChanged("dogfight.control", "regained", ship))


def can_hover(view: View, ship: int) -> bool:
    return vehicle(view, ship).hovers or fitted(view, ship, "Thrusters")


def can_fall(view: View, ship: int) -> bool:
    supported = fitted(view, ship, "Gravitic Rings") or view.has(ship, Held)
    return not supported and in_gravity(view, ship)


def is_stalling(view: View, ship: int) -> bool:
    """In the air, a craft that cannot hover needs momentum, which damaged engines may not give."""
    limping = arena(view) == "atmosphere" and is_out(view, ship, "engine")
    return limping and not can_hover(view, ship) and can_fall(view, ship)


def crash_damage(view: View) -> Amount:
    halves = PRINTED.gravity[view.option("gravity")]
    times, per = (halves, 2) if halves % 2 else (halves // 2, 1)
    return Amount("dogfight.crash", PRINTED.crash, times=times, per=per)


def fall(world: World, ship: int) -> None:
    """As its turn ends, a craft that nobody is flying drops, and in the end hits the ground."""
    pilot = world.get(ship, Pilot)
    if not ((pilot.tumbling or is_helmless(world, ship)) and can_fall(world, ship)):
        if pilot.falling:
            world.change(ship, Pilot, falling=0)
        return
    world.change(ship, Pilot, falling=pilot.falling + 1)
    if left := HOUSE.falling_turns - pilot.falling - 1:
        world.emit(StatusChanged("dogfight.crash", "falling", ship, value=left))
    else:
        crash(world, ship)


def crash(world: World, ship: int) -> None:
    """Hit the ground. Gravitic Rings make that a landing."""
    set_down(world, ship, attractor(world, ship))
    if fitted(world, ship, "Gravitic Rings"):
        world.emit(StatusChanged("dogfight.landing", "down", ship))
        return
    blow = absorb(world, ship, world.roll(crash_damage(world), ship).total)
    world.emit(Struck("dogfight.crash", "crashed", ship, value=blow.shield + blow.hull))
    suffer(world, ship, [blow])


def set_down(world: World, ship: int, host: int | None) -> None:
    disentangle(world, ship)
    world.change(ship, Pilot, tumbling=False, falling=0, ready=False, path="")
    world.put(ship, Berthed(host))


def spin(world: World) -> None:
    """Tumbling craft turn end over end."""
    for ship in world.ships():
        if world.get(ship, Pilot).tumbling:
            facing = world.get(ship, Facing)
            world.put(ship, Facing(*unit(*turned((facing.x, facing.y), _SPIN))))

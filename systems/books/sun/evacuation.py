"""Abandoning ship, escape pods and their recovery."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from components.events import GaugeChanged, Launched, Removed, StatusChanged
from components.motion import Coast, Engine, Helm, Motion
from components.orders import Offer, Points
from components.rolls import Amount
from components.ship import Hidden, Identity, People
from components.sun import Evacuation, Haven, Matching, Pod
from systems.books.sun import worth
from systems.books.sun.condition import discard, leave_play, reveal, update
from systems.books.sun.damage import heal
from systems.books.sun.helm import course_to
from systems.books.sun.navigation import haven_of
from systems.books.sun.profile import Profile, crew_check, free_ships, profile, terms
from systems.books.sun.tables import CLOSE_RANGE, COSTS, HOUSE, SIZES
from systems.geometry import turned
from systems.odds import chance
from systems.view import View
from systems.world import World

_NEXT_HATCH = (-0.6, 0.8)

_EVACUATE = Offer(
    action="evacuate",
    rule="sun.evacuation",
    label="Evacuate",
    note="Abandon ship for good, a pod each round, for anyone to pick up",
    refusal="Only a disabled ship is abandoned",
)
_RESCUE = Offer(
    action="rescue",
    rule="sun.rescue",
    label="Recover pods",
    cost=COSTS["rescue"],
    note="Take in every pod within Close: friends restore HP, enemies are prisoners",
    refusal="No pods within Close",
)


def evacuation_time(crew: Profile) -> Amount:
    return Amount("sun.evacuation", SIZES[crew.size].evacuation[crew.quality > 0])


def evacuate_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    crew = profile(view, ship)
    if not crew.disabled:
        yield _EVACUATE
    elif crew.evacuating:
        yield replace(_EVACUATE, refusal="Already evacuating")
    else:
        gain, warning = worth.evacuation(view, ship)
        yield replace(
            _EVACUATE, rolls=(evacuation_time(crew),), refusal="", warning=warning, worth=gain
        )


def evacuate(world: World, ship: int, offer: Offer) -> None:
    reveal(world, ship)
    rounds = world.roll(offer.rolls[0], ship).total
    update(world, ship, evacuating=True)
    world.drop(ship, Matching)
    world.put(ship, Evacuation(max(rounds, 1)))
    world.change(ship, Points, left=0)
    world.emit(StatusChanged("sun.evacuation", "begins", ship, value=rounds))
    if not rounds:
        _launch_pod(world, ship)


def launch_pods(world: World) -> None:
    for ship, _ in world.each(Evacuation):
        _launch_pod(world, ship)


def steer_pods(world: World) -> None:
    """Each pod makes for the nearest refuge in sight: a free friend, or Dwolman."""
    for pod, _ in world.each(Pod):
        haven = haven_of(world, pod)
        refuges = free_ships(world, world.ships(world.side_of(pod))) + ([haven] if haven else [])
        seen = [(world.distance(pod, one), one) for one in refuges if not world.has(one, Hidden)]
        world.put(pod, Helm(course_to(world, pod, min(seen)[1]) if seen else Coast()))


def dock_pods(world: World) -> None:
    """Dwolman hauls in any of its own pods that end a round within Close."""
    for haven, _ in world.each(Haven):
        for pod in () if world.has(haven, Hidden) else pods_in_reach(world, haven):
            if world.side_of(pod) == world.side_of(haven):
                people = world.get(pod, People).count
                leave_play(world, "docked", Removed("sun.lifeboats", "docks", pod, haven, people))


def pods_in_reach(view: View, ship: int) -> list[int]:
    return [pod for pod, _ in view.each(Pod) if view.distance(ship, pod) <= CLOSE_RANGE]


def rescue_offers(view: View, ship: int, targets: Sequence[int]) -> Iterator[Offer]:
    pods = pods_in_reach(view, ship)
    if not pods:
        yield _RESCUE
        return
    crew = profile(view, ship)
    hostile = any(view.side_of(pod) != view.side_of(ship) for pod in pods)
    evasion = terms(unwilling=HOUSE.unwilling_pods * hostile)
    check = crew_check("sun.recovery", crew, HOUSE.routine_dc, evasion)
    people = sum([view.get(pod, People).count for pod in pods])
    yield replace(
        _RESCUE,
        rolls=(check,),
        refusal="Held by cables" if crew.grappled else "",
        worth=chance(check) * people * worth.PERSON,
    )


def rescue(world: World, ship: int, offer: Offer) -> None:
    reveal(world, ship)
    if not world.roll(offer.rolls[0], ship).success:
        world.emit(StatusChanged("sun.recovery", "fails", ship))
        return
    for pod in pods_in_reach(world, ship):
        people = world.get(pod, People).count
        if world.side_of(pod) != world.side_of(ship):
            leave_play(world, "captured", Removed("sun.capture", "pod", pod, ship, people))
            continue
        world.emit(Removed("sun.rescue", "saved", pod, ship, people))
        discard(world, pod)
        world.put(ship, People(world.get(ship, People).count + people))
        if restored := heal(world, ship, people * HOUSE.hp_per_person):
            world.emit(GaugeChanged("sun.rescue", "revives", ship, value=restored))


def _launch_pod(world: World, ship: int) -> None:
    """An even share of those still aboard leaves, each pod by another hatch."""
    rounds, aboard = world.get(ship, Evacuation).rounds, world.get(ship, People).count
    leaving = -(-aboard // rounds)
    here, who, kick = world.get(ship, Motion), world.get(ship, Identity), (HOUSE.pod_speed, 0.0)
    for _ in range(rounds):
        kick = turned(kick, _NEXT_HATCH)
    world.spawn(
        Identity(f"{who.name} pod", "object", "pod", who.side),
        Motion(here.x, here.y, here.vx + kick[0], here.vy + kick[1]),
        People(leaving),
        Pod(),
        Engine(HOUSE.pod_thrust, HOUSE.pod_thrust),
    )
    world.put(ship, People(aboard - leaving), Evacuation(rounds - 1))
    world.emit(Launched("sun.evacuation", "pod", ship, value=leaving))
    if leaving == aboard:
        leave_play(world, "abandoned", Removed("sun.evacuation", "ends", ship), drifts=True)

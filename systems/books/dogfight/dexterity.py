"""The d20 rolls of a craft's crew: manoeuvres, saves, initiative and contests for range."""

from components.dogfight import Arena, Craft, Officers, Pilot
from components.rolls import Amount, Check, Contest, Modifier
from components.ship import Hidden
from systems.books.dogfight.craft import fitted, gap, is_out, vehicle
from systems.books.dogfight.tables import HOUSE, TABLES
from systems.notation import thrown
from systems.view import BATTLE, View

DEXTERITY = Modifier("dogfight.dexterity", HOUSE.dexterity)


def advantage(rule: str) -> Modifier:
    return Modifier(rule, kind="advantage")


def disadvantage(rule: str) -> Modifier:
    return Modifier(rule, kind="disadvantage")


def skill(view: View, ship: int) -> list[Modifier]:
    """Dexterity and the crew's proficiency, which is one less without life support."""
    proficiency = TABLES.grades[view.get(ship, Craft).grade]
    terms = [DEXTERITY, Modifier("dogfight.proficiency", proficiency)]
    if is_out(view, ship, "life-support"):
        terms.append(Modifier("dogfight.life-support", -1))
    return terms


def handling(view: View, ship: int, opponent: int | None) -> list[Modifier]:
    """The smaller craft has advantage and the larger disadvantage; likewise the more agile."""
    terms = skill(view, ship)
    if opponent is not None:
        ours, theirs = vehicle(view, ship), vehicle(view, opponent)
        if ours.size != theirs.size:
            terms.append((advantage if ours.size < theirs.size else disadvantage)("dogfight.size"))
        if edge := TABLES.maneuverability[ours.maneuverability].get(theirs.maneuverability):
            terms.append(Modifier("dogfight.maneuverability", kind=edge))
    if is_out(view, ship, "engine"):
        terms.append(disadvantage("dogfight.engine-damage"))
    return terms


def maneuver_check(
    view: View, ship: int, name: str, opponent: int | None = None, *extra: Modifier
) -> Check:
    """A Dexterity check against the manoeuvre's DC. A natural 1 fails, and spoils the next."""
    terms = [*handling(view, ship, opponent), *extra]
    if view.get(ship, Pilot).fumbled:
        terms.append(disadvantage("dogfight.fumble"))
    return Check(f"dogfight.{name}", "d20", tuple(terms), TABLES.difficulty[name], naturals=True)


def maneuver_roll(
    view: View, ship: int, name: str, opponent: int, *, pursuing: bool = False
) -> Check | Contest:
    """A dogfight manoeuvre. Against a Ready craft, a contest takes the place of the DC."""
    shaken = pursuing and view.get(ship, Pilot).evaded
    extra = [disadvantage("dogfight.evasive")] if shaken else []
    check = maneuver_check(view, ship, name, opponent, *extra)
    if not view.get(opponent, Pilot).ready:
        return check
    counter = Amount("dogfight.ready", "d20", tuple(handling(view, opponent, ship)))
    # A natural 1 counts for nothing, so that it fails however low the counter is.
    _, bonus = thrown(check.dice, check.modifiers)
    ours = Amount(check.rule, check.dice, check.modifiers, threshold=bonus + 2)
    return Contest(check.rule, ours, counter)


def save(view: View, ship: int, name: str = "control") -> Check:
    return Check(f"dogfight.{name}", "d20", tuple(skill(view, ship)), TABLES.difficulty[name])


def initiative(view: View, ship: int) -> Amount:
    commanded = [advantage("dogfight.officers")] if view.get(ship, Officers).aboard else []
    return Amount("dogfight.initiative", "d20", (DEXTERITY, *commanded))


def piloting(view: View, ship: int) -> Amount:
    """A craft's total in every contest for range. With damaged engines and no sails it is 0."""
    sailing = fitted(view, ship, "Solar Sails") and view.get(BATTLE, Arena).starlit
    if is_out(view, ship, "engine") and not sailing:
        return Amount("dogfight.range", "0")
    terms = skill(view, ship)
    seen = [enemy for enemy in view.enemies(ship) if not view.has(enemy, Hidden)]
    nearest = min(seen, key=lambda enemy: gap(view, ship, enemy), default=None)
    if nearest is not None and vehicle(view, ship).speed > vehicle(view, nearest).speed:
        terms.append(advantage("dogfight.speed"))
    return Amount("dogfight.range", "d20", tuple(terms))


def range_contest(view: View, ship: int, mark: int) -> Contest:
    return Contest("dogfight.range", piloting(view, ship), piloting(view, mark))

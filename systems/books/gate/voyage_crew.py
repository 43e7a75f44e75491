"""Officers and their backgrounds, and experience with its shares."""

from collections.abc import Iterator
from fractions import Fraction

from components.example import Figure, Given, Working
from components.gate import Crew, Vessel
from components.rolls import Modifier
from components.ship import People
from components.voyage import CASUALTIES, Aftermath, Choice, Voyage
from systems.books.gate.refit import build
from systems.books.gate.tables import TABLES
from systems.books.gate.voyage_tables import CHARTER, NUMBERS
from systems.dice import Roller
from systems.voyage.passage import Carried, Passage, kind_at

POSTS = tuple(dict.fromkeys(post for posts in NUMBERS.backgrounds.values() for post in posts))
_DUTIES = {
    "commander": "initiative",
    "pilot": "piloting",
    "gunner": "gunnery",
    "engineer": "warp checks and stabilising",
    "lookout": "searches",
    "trooper": "boarding fights",
    "fighter pilot": "fighter piloting",
    "fighter gunner": "fighter guns",
}


def officers(voyage: Voyage) -> list[str]:
    return [background for background in NUMBERS.backgrounds if voyage.count(background)]


def vacancies(voyage: Voyage) -> list[str]:
    filled = {post for background in officers(voyage) for post in NUMBERS.backgrounds[background]}
    return [post for post in POSTS if post not in filled]


def post_aboard(vessel: Vessel, post: str) -> str:
    """A starfighter's helm and guns are posts of their own."""
    own = f"fighter {post}"
    return own if vessel.nature == "starfighter" and own in POSTS else post


def unschooled(vessel: Vessel, carried: Carried) -> tuple[str, ...]:
    """The officers of one ship, by their rules, who add no proficiency."""
    posts = (post for post in POSTS if not post.startswith("fighter "))
    return tuple(f"gate.{post}" for post in posts if carried.get(f"no {post_aboard(vessel, post)}"))


def muster(voyage: Voyage) -> Carried:
    return {f"no {post}": 1 for post in vacancies(voyage)}


def skill(voyage: Voyage, post: str, ship: int = 0) -> tuple[Modifier, ...]:
    """Proficiency counts only where an officer has the background for it."""
    built = build(voyage.fleet[ship].design)
    crew, held = built.component(Crew), post_aboard(built.component(Vessel), post)
    schooled = crew.proficiency * (held not in vacancies(voyage))
    return Modifier(f"gate.{post}", crew.ability), Modifier("gate.backgrounds", schooled)


def hiring_choices(voyage: Voyage) -> Iterator[Choice]:
    """Each port has its own few candidates."""
    listed = [name for name in NUMBERS.backgrounds if name not in NUMBERS.first_officers]
    vessels = (build(consort.design).component(Vessel) for consort in voyage.fleet)
    wanted = {"commander", "engineer", *(post_aboard(vessel, "gunner") for vessel in vessels)}
    for seat in range(NUMBERS.upkeep.candidates * kind_at(CHARTER, voyage).port):
        background = listed[(voyage.at + seat) % len(listed)]
        if posts := [post for post in NUMBERS.backgrounds[background] if post in vacancies(voyage)]:
            yield Choice(
                action="hire",
                variant=background,
                rule="gate.backgrounds",
                label=f"Hire: {background}",
                icon="person",
                cost=NUMBERS.upkeep.officer_price,
                note=f"Proficiency in {' and '.join(_DUTIES[post] for post in posts)}",
                worth=5 if wanted & {*posts} else -1,
            )


def hire(passage: Passage, choice: Choice) -> None:
    passage.set(choice.variant, 1)
    passage.tell("backgrounds", f"An officer signs on: {choice.variant}.", "good")


def experience_for(hull: str, *, escaped: bool = False) -> Fraction:
    """Every mount on the stat block's Attack line is a weapon."""
    block, awards = TABLES.hulls[hull], NUMBERS.awards
    weapons = sum(attack.mounts for attack in block.attack)
    whole = block.hit_points * awards.per_hit_point + weapons * awards.per_weapon
    return Fraction(whole * (awards.escape_percent if escaped else 100), 100)


def shares(experience: Fraction, characters: int, assistants: int) -> tuple[int, int]:
    """A character's full share and an assistant's half, rounded down."""
    half = experience / (2 * characters + assistants)
    return int(2 * half), int(half)


def award(passage: Passage, aftermath: Aftermath) -> None:
    """Officers are the characters, and all other hands their assistants."""
    fleet, characters = passage.voyage.fleet, max(1, len(officers(passage.voyage)))
    earned = sum((experience_for(design.hull) for design in aftermath.beaten), Fraction())
    earned += sum(experience_for(design.hull, escaped=True) for design in aftermath.standing)
    hands = sum(
        build(one.design).component(People).count - one.carried.get(CASUALTIES, 0) for one in fleet
    )
    full, half = shares(earned, characters, max(0, hands - characters))
    rule = "experience" if aftermath.beaten else "quarter-award"
    passage.tell(rule, f"{int(earned):,} XP: {full} an officer, {half} an assistant.", "good")
    passage.season("experience", full)


def work_award(given: Given, _: Roller) -> Working:
    """Shares out a `hull`'s worth, or else an `award`, among `characters` and `assistants`."""
    hull, escaped = str(given["hull"]), given["outcome"] == "escaped"
    if hull in TABLES.hulls:
        earned = experience_for(hull, escaped=escaped)
    else:
        earned = Fraction(int(given["award"]))
    full, half = shares(earned, int(given["characters"]), int(given["assistants"]))
    return Working(
        {
            "award": Figure("The award", f"{float(earned):,g} XP"),
            "character": Figure("Each character", f"{full:,} XP", "A full share"),
            "assistant": Figure("Each assistant", f"{half:,} XP", "A half share"),
        }
    )

"""For authors: `python -m game.learn.transcript BOOK [SCENE ...]` prints how scenes play."""

import sys
from collections.abc import Iterator

from components.events import Rolled
from components.ship import Identity
from game.hud.rolls import faces_of
from game.narrate import line_of
from levels.demos import demo_ids, load_demo
from levels.demos.examples import demonstrated
from levels.names import spelled
from systems.books import BOOK_IDS
from systems.data import rules_of
from systems.demos import Performance


def transcript(book: str, name: str, *, state: bool = False) -> Iterator[str]:
    """Lines that begin with "!" are problems."""
    demo = load_demo(book, name)
    performance = Performance(demo)
    cast: dict[int, Identity] = {}
    world, told = performance.world, None
    yield f"== {name}: {demo.script.title}"
    for number, (step, take) in enumerate(zip(demo.script.step, performance.takes(), strict=True)):
        cast |= {blip.id: blip.identity for frame, _ in take.ticks for blip in frame.blips}
        cast |= dict(world.each(Identity))
        yield f"{number + 1}. [{step.rule}] to round {world.round}.{world.moment}: {step.say}"
        for shown in take.offers * (take.events is not told):
            offer = shown.offer
            yield f"     {offer.action} {offer.variant!r} of {shown.variants} {offer.refusal}"
        for event in take.events * (take.events is not told):
            mark = ".".join(filter(None, (event.rule.partition(".")[2], event.cue)))
            faces = [f.value for f in faces_of(event.outcome)] if isinstance(event, Rolled) else ""
            yield f"     {mark}: {line_of(event, cast)} {faces}"
        if take.events is not told:
            yield "     cites " + " ".join(sorted(rule.partition(".")[2] for rule in take.cited))
        told = take.events
        yield from (f"! {name}, step {number + 1}: {problem}" for problem in take.problems)
    for entity, components in world.snapshot().entities * state:
        yield f"   #{entity} {' '.join(map(repr, components))}"
        for offer in performance.battle.offers(entity) if entity in world.ships() else ():
            whom = f" > {cast[offer.target].name}" if offer.target in cast else ""
            yield f"      {offer.action} {offer.variant}{whom}  {offer.refusal}"


def main(words: list[str]) -> int:
    """With no scene named, prints only the problems and the rules still untaught."""
    book, *names = [word for word in words if word != "--state"] or [""]
    book, failed = spelled(book, BOOK_IDS, "book"), False
    for name in names or demo_ids(book):
        try:
            for line in transcript(book, name, state="--state" in words):
                failed |= line[0] == "!"
                if names or line[0] == "!":
                    print(line)
        except ValueError as error:
            failed = True
            print(f"! {name}: {error}")
    if not names:
        taught = demonstrated(book)
        untaught = [rule.partition(".")[2] for rule in rules_of(book) if rule not in taught]
        print(f"{len(untaught)} untaught:", *untaught)
    return failed


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except ValueError as mistake:
        sys.exit(str(mistake))

"""Matches the names that people type with those that the game knows."""

from collections.abc import Collection
from difflib import get_close_matches
from unicodedata import normalize

MOST_LISTED = 12
LONGEST_QUOTE = 60


class UnknownName(ValueError):
    """The message gives the nearest known name, or the choices."""


def folded(name: str) -> str:
    """What is left of a name once case, spacing and the encoding of accents are set aside."""
    return " ".join(normalize("NFKC", name).casefold().split())


def quoted(name: str) -> str:
    return repr(name if len(name) <= LONGEST_QUOTE else name[:LONGEST_QUOTE] + "…")


def spelled(name: str, known: Collection[str], what: str) -> str:
    """The known name that `name` stands for. `what` is the kind of thing, such as "hull"."""
    if name in known:
        return name
    by_fold, wanted = {folded(one): one for one in known}, folded(name)
    if wanted in by_fold:
        return by_fold[wanted]
    few = len(known) <= MOST_LISTED
    nearest = (
        get_close_matches(wanted, by_fold, n=1)
        or [fold for fold in by_fold if len(wanted) > 2 and wanted in fold]
        or ([] if few else get_close_matches(wanted[:LONGEST_QUOTE], by_fold, n=1, cutoff=0))
    )
    if nearest:
        hint = f"did you mean {by_fold[nearest[0]]!r}?"
    else:
        hint = f"choose from {', '.join(known)}" if known else "there are none here"
    raise UnknownName(f"unknown {what} {quoted(name)}; {hint}")

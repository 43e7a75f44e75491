"""The computer players. Each sees only its side's view, and remembers nothing."""

from collections.abc import Callable
from random import Random

from components.orders import Order
from components.scenario import Level
from systems.bots import admiral, cadet, captain, erratic
from systems.rulebook import Rulebook
from systems.view import View

Bot = Callable[[View, Rulebook, Level, int, Random], list[Order]]

BOTS: dict[str, Bot] = {
    "random": erratic.decide,
    "spendthrift": erratic.squander,
    "cadet": cadet.decide,
    "captain": captain.decide,
    "admiral": admiral.decide,
}
OPPONENTS = ("cadet", "captain", "admiral")
"""Those offered to a player, weakest first. The others are yardsticks."""
NOVICE, CREW, THINKER = OPPONENTS
"""The crew flies a ship that is handed over. The thinker is too slow to run between frames."""

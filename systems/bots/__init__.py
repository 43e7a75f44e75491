"""The computer players. Each sees only its side's view, and remembers nothing."""

from collections.abc import Callable
from random import Random

from components.orders import Order
from systems.bots import captain, erratic
from systems.rulebook import Rulebook
from systems.view import View

Bot = Callable[[View, Rulebook, int, Random], list[Order]]

BOTS: dict[str, Bot] = {"random": erratic.decide, "captain": captain.decide}
CREW = "captain"
"""The bot that flies a ship handed to its crew."""

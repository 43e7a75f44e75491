"""The people on one side of a boarding fight."""

from msgspec import Struct


class Sidearm(Struct, frozen=True):
    """A personal weapon. `shots` is how often it fires in an exchange, standing still."""

    dice: str
    shots: int = 2
    needs_bracing: bool = False
    scoped: bool = False
    unschooled: int = 0
    """The proficiency that those who carry it lack."""


class Party(Struct, frozen=True):
    """`strength` people, of whom `lost` have fallen. `wounds` are those of the front rank."""

    strength: int
    sidearm: Sidearm
    lost: int = 0
    wounds: tuple[int, ...] = ()
    sighted: int = 0
    """How many of the enemy it still has in its scopes."""

    @property
    def standing(self) -> int:
        return self.strength - self.lost

    @property
    def yields(self) -> bool:
        return 2 * self.lost >= self.strength


class Assault(Struct, frozen=True):
    """A boarding fight after so many exchanges."""

    attackers: Party
    defenders: Party
    exchanges: int = 0

    @property
    def over(self) -> bool:
        return self.attackers.yields or self.defenders.yields

    @property
    def carried(self) -> bool:
        """Whether the ship is taken. If both sides break at once, it is not."""
        return self.defenders.yields and not self.attackers.yields

"""The one kind of failure that is told to the player instead of being a bug."""


class UserError(Exception):
    """Something that the player can put right. The message names the cause."""

"""Names for key presses that hold on any keyboard layout, and the commands bound to them."""

from collections.abc import Mapping
from typing import NamedTuple

import pygame

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Command(NamedTuple):
    key: str
    help: str


ACTIONS = {f"action {n}": Command(key, "") for n, key in enumerate("qwertyuiopasdfg", start=1)}
"""A ship's action buttons take these, in order."""

COMMANDS = ACTIONS | {
    "pause": Command("space", "Pause or run"),
    "faster": Command("+", "Faster"),
    "slower": Command("-", "Slower"),
    "next ship": Command("tab", "Next ship"),
    "whole fleet": Command("0", "Select the whole fleet"),
    "next target": Command("n", "Next target"),
    "burn": Command("b", "Plan a burn or bearing with the arrow keys"),
    "coast": Command("x", "Cut the engines"),
    "crew": Command("c", "Hand the ship to its crew, or take it back"),
    "undo": Command("z", "Undo an order given in this pause"),
    "camera": Command("v", "Follow the action"),
    "overview": Command("m", "Show the whole map"),
    "zoom in": Command("page up", "Zoom in"),
    "zoom out": Command("page down", "Zoom out"),
    "switch side": Command("k", "Open table: command the other side"),
    "seal": Command("return", "Sealed orders: finish planning"),
    "quick save": Command("f5", "Quick save"),
    "log": Command("l", "Full log"),
    "advice": Command("j", "Ask the admiral; again to accept"),
    "why": Command("f2", "Why? The latest roll; or click any result"),
    "help": Command("h", "Show the controls"),
}

_keys = {name: command.key for name, command in COMMANDS.items()}
_RESERVED = ("", "escape", "f1", "f11", "left", "right", "up", "down", *"123456789")
_MODIFIERS = ("shift", "ctrl", "alt", "meta", "alt gr", "caps lock")
_SAME = {"enter": "return", "=": "+", "[+]": "+", "[-]": "-", "f1": "h"}
# By position: AZERTY shifts its digits, and the number pad has names of its own.
_DIGITS = {
    getattr(pygame, f"KSCAN_{pad}{digit}"): str(digit) for digit in range(10) for pad in ("", "KP_")
}


def key_name(event: pygame.Event) -> str:
    """Such as "q", "shift+q", "7" or "escape"."""
    if event.scancode in _DIGITS:
        return _DIGITS[event.scancode]
    name = pygame.key.name(event.key, use_compat=True)
    if pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z and not 0 < event.key < 128:
        # Other alphabets: their keyboards print the Latin letter on the same key.
        name = chr(ord("a") + event.scancode - pygame.KSCAN_A)
    name = _SAME.get(name, name)
    if name in ("+", "-"):
        return name
    held = (
        ("ctrl+", pygame.KMOD_CTRL | pygame.KMOD_GUI),
        ("alt+", pygame.KMOD_LALT),
        ("shift+", pygame.KMOD_SHIFT),
    )
    return "".join(prefix for prefix, mask in held if event.mod & mask) + name


def command_for(key: str) -> str:
    return next((name for name, bound in _keys.items() if bound == key), "")


def label_for(command: str) -> str:
    return _keys[command].title().replace("Return", "Enter")


def is_bindable(key: str) -> bool:
    return key not in _RESERVED and not key.endswith(_MODIFIERS)


def bind(changed: Mapping[str, str]) -> None:
    """Use the player's keys in place of the defaults."""
    _keys.update({name: command.key for name, command in COMMANDS.items()})
    for name, key in changed.items():
        if name.lower() in _keys and is_bindable(key.lower()):
            _keys.update(rebound(name.lower(), key.lower(), all_keys=True))


def rebound(command: str, key: str, *, all_keys: bool = False) -> dict[str, str]:
    """The keys that differ from the defaults once a command has this one.

    Whatever had the key gets the command's old one, so that nothing becomes unreachable.
    """
    keys = _keys | {command_for(key) or command: _keys[command]} | {command: key}
    return {name: bound for name, bound in keys.items() if all_keys or bound != COMMANDS[name].key}

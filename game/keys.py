"""Names for key presses that hold on any keyboard layout, and the commands bound to them."""

from typing import NamedTuple

import pygame

ACTION_KEYS = "qwertyuiopasdfg"
"""A ship's action buttons take these, in order."""


class Command(NamedTuple):
    key: str
    help: str


COMMANDS = {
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
    "why": Command("j", "Why? The latest roll; or click any result"),
    "help": Command("h", "Show the controls"),
}

_BY_KEY = {command.key: name for name, command in COMMANDS.items()}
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
    return _BY_KEY.get(key, "")


def label_for(command: str) -> str:
    return COMMANDS[command].key.title().replace("Return", "Enter")

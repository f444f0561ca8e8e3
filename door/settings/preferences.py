"""What a caller chooses with SET. These are stored, so a field's name and default never change."""

from typing import Literal

from msgspec import Struct

Switch = Literal["auto", "on", "off"]
Theme = Literal["green", "blue", "red", "slate", "mono"]
Back = Literal["red", "blue", "green", "purple"]


class Client(Struct, frozen=True, omit_defaults=True):
    """Kept for each terminal type, so that a choice made for one program can't garble another."""

    screen: Literal["auto", "plain", "colour", "full"] = "auto"
    charset: Literal["auto", "ascii", "cp437", "utf-8"] = "auto"
    suits: Literal["auto", "symbols", "letters"] = "auto"
    mouse: Switch = "auto"


class Preferences(Struct, frozen=True, omit_defaults=True):
    theme: Theme = "green"
    fourcolour: bool = False
    back: Back = "red"
    bell: Switch = "auto"
    timestamps: bool = False
    speed: Literal[0, 1, 2, 3, 4, 5] = 5
    winbell: bool = True
    hintline: Literal["on", "best", "off"] = "on"
    figures: bool = True
    credits: Literal["keep", "game", "visit"] = "keep"
    stake: int = 1000  # what practice credits were last reset to
    tutor: Switch = "auto"
    train: bool = False
    keys: bool = False
    clients: dict[str, Client] = {}
    muck: bool = True

    def opening_credits(self, *, first_of_visit: bool) -> int | None:
        """What practice credits are reset to at a new machine, if they are."""
        return self.stake if self.credits == "game" or (self.credits == "visit" and first_of_visit) else None

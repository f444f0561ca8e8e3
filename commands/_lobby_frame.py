"""The frame's scene for a caller with no main table."""

from commands._viewer import Viewer
from door.messages._board import Board
from door.screen._lobby import lobby_body, table_command
from door.screen.scene import Button, Scene, Stage
from door.services.lobby import Onlooker

_OFFERS = ("START", "SCAN", "LEADERS", "NEWS", "WHO", "HELP", "LOGOFF")
_OFFERS_ALONE = ("START", "VIDEO", "SCAN", "GAMES", "WHO", "HELP", "LOGOFF")  # with no room for the picture


class LobbyFrame:
    def __init__(self, caller: Viewer) -> None:
        self._caller = caller
        self._onlooker: Onlooker | None = None

    @property
    def barred(self) -> bool:
        return self._caller.session.guest

    @property
    def board(self) -> Board | None:
        return self._onlooker.board if self._onlooker else None

    def look(self, looking: bool) -> None:
        caller, looking = self._caller, looking and not self.barred
        if looking and not self._onlooker:
            self._onlooker = caller.node.lobby.watch(caller.session.tables.all_open, caller.terminal.refresh)
        elif self._onlooker and not looking:
            caller.node.lobby.leave(self._onlooker)
            self._onlooker = None

    def scene(self, stage: Stage) -> Scene:
        caller = self._caller
        scene = Scene(caller.node.settings.server.name, aside=caller.player.name)
        if not self.barred:
            scene.about, scene.status = caller.session.chat.channel, "Chat, or type"
            scene.body, scene.targets = lobby_body(self.board, stage.columns, stage.rows, stage.look)
            scene.buttons = [Button(offer, offer) for offer in (_OFFERS if scene.body else _OFFERS_ALONE)]
        return scene

    def command_for(self, typed: str) -> str | None:
        """What an open table's number stands for, on a line of its own."""
        tables = self.board.tables if self.board else ()
        return next((table_command(each) for each in tables if str(each.number) == typed.strip()), None)

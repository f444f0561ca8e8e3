"""Why a table can't be had."""

from door.errors import Code, Refusal


class TableClosed(Refusal):
    def __init__(self) -> None:
        super().__init__("That table has closed. SCAN lists the open ones.", code=Code.NOT_FOUND)


class NoSuchTable(Refusal):
    def __init__(self, number: int) -> None:
        advice = "SCAN lists the tables, and START opens one."
        super().__init__(f"There is no table {number}. {advice}", code=Code.NOT_FOUND)


class Closing(Refusal):
    def __init__(self, reopens: bool = False) -> None:
        state = "closed" if reopens else "shutting down"
        super().__init__(f"The door is {state}, so no new hand is dealt.", code=Code.UNAVAILABLE)

"""The trainer's advice at a video poker machine."""

from commands.request import Request
from commands.verbs.holding import _holds, _machine
from door.protocol._video import Advice, HoldValue
from door.screen.video.lines import pay_rows


async def trainer(request: Request, number: int | None) -> Advice:
    request.number = number
    view, preferences = await _machine(request), request.caller.display.preferences
    advice = Advice(preferences.train, preferences.figures, None, [])
    if view.hand and view.to_hold:
        rows = [lines for _, _, lines in pay_rows(view.table)]
        advice.hand = view.hand.id
        advice.holds = [
            HoldValue(
                places=list(hold.positions),
                value=hold.value,
                draws=hold.draws,
                outcomes=[sum(hold.counts[line] for line in lines) for lines in rows],
            )
            for hold in await _holds(request, view)
        ]
    return advice

"""The poker tutor."""

from msgspec import structs

from commands._review import reviewed
from commands.request import Request
from commands.verb import Form, Verb, switch
from commands.verbs.playing import TOPIC
from door.errors import Refusal
from door.screen.poker import _review as words
from door.screen.poker.tutor import hint_text


async def hint(request: Request) -> None:
    view = await request.view()
    if view.hand is None:
        raise Refusal("HINT advises on a move, and no hand is in play.")
    tournament = view.comforts.tournament
    move, chance = await request.node.cardroom.ai_seats.advise(view.hand, tournament)
    request.caller.say_at(view.number, hint_text(view.hand, move, chance, for_prizes=tournament is not None))


async def _review(request: Request, hand_id: int | None) -> None:
    number, review = await reviewed(request, hand_id)
    request.say(words.heading(number, review))
    for decision, verdict in review.judged:
        request.say(words.setting(decision))
        for line in words.advice(decision, verdict):
            request.say(f"   {line}")
    request.say(words.summary(review))


async def tutor(request: Request, on: bool | None = None) -> None:
    display, main = request.caller.display, request.tables.main
    if on is None:
        on = not (
            request.caller.tutor(main).is_on(display.preferences.tutor)
            if main
            else display.preferences.tutor == "on"
        )
    await display.choose(structs.replace(display.preferences, tutor="on" if on else "off"))
    await request.node.cardroom.restyle(request.player)
    request.say(
        "The tutor is on: it explains each step of poker, and each broken rule. START CLASSIC is free."
        if on
        else "The tutor is off."
    )


VERBS = (
    Verb(
        "HINT",
        TOPIC,
        "Get advice on your move, with your winning chance and the pot odds",
        (Form("", hint),),
        detail="It works while no other caller is in the hand, and knows only what you know.",
    ),
    Verb(
        "REVIEW",
        TOPIC,
        "Go through a hand that you played: your chances, the advised moves and your costliest mistake",
        (Form("[HAND] [<hand>]", _review),),
        detail="Alone, it takes your last hand of poker. It uses no card that you hadn't seen at the time.",
    ),
    Verb("TUTOR", TOPIC, "Have each step and each broken rule explained", switch(tutor)),
)

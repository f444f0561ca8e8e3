"""Reads stored events by their tags, and by the class names that release 0.1.0 stored in their place."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import Any

from msgspec import ValidationError, json

from door.games.contract import Event

_TAGS_OF_0_1 = {
    "Seated": "poker.seated",
    "Rebought": "poker.rebought",
    "Broke": "poker.broke",
    "SatOut": "poker.sat_out",
    "SatIn": "poker.sat_in",
    "DealerChanged": "poker.dealer_changed",
    "RulesChanged": "poker.rules_changed",
    "HandDue": "poker.hand_due",
    "ShortHanded": "poker.short_handed",
    "ClockHeld": "poker.clock_held",
    "ClockReleased": "poker.clock_released",
    "TimeWarning": "poker.time_warning",
    "HandBegan": "poker.hand_began",
    "CardsHeld": "poker.cards_held",
    "UpCards": "poker.up_cards",
    "BoardDealt": "poker.board_dealt",
    "ExtraCard": "poker.extra_card",
    "Unqualified": "poker.unqualified",
    "Redealt": "poker.redealt",
    "Reshuffled": "poker.reshuffled",
    "Acted": "poker.acted",
    "Returned": "poker.returned",
    "TurnBegan": "poker.turn_began",
    "YourTurn": "poker.your_turn",
    "Shown": "poker.shown",
    "Won": "poker.won",
    "Remarked": "poker.remarked",
    "MachineOn": "video.machine_on",
    "PaysChanged": "video.pays_changed",
    "UnitsSet": "video.units_set",
    "CreditsReset": "video.credits_reset",
    "VideoDealt": "video.dealt",
    "HoldWanted": "video.hold_wanted",
    "VideoDrawn": "video.drawn",
    "DealWanted": "video.deal_wanted",
    "MachineOff": "video.machine_off",
    "SeatTaken": "paigow.seat_taken",
    "FeltChanged": "paigow.felt_changed",
    "Wagered": "paigow.wagered",
    "WagersReturned": "paigow.wagers_returned",
    "WindowOpened": "paigow.window_opened",
    "RoundDealt": "paigow.round_dealt",
    "PacketDealt": "paigow.packet_dealt",
    "SetWanted": "paigow.set_wanted",
    "SetWarning": "paigow.set_warning",
    "HandSet": "paigow.hand_set",
    "OwnSetting": "paigow.own_setting",
    "StaysToTheEnd": "paigow.stays_to_the_end",
    "RoundShown": "paigow.round_shown",
    "WagerWanted": "paigow.wager_wanted",
    "Left": "table.left",
    "Closed": "table.closed",
    "Said": "chat.said",
    "Emoted": "chat.emoted",
    "TopicSet": "chat.topic_set",
    "InviteOnlySet": "chat.invite_only_set",
    "Uninvited": "chat.uninvited",
    "Disbanded": "chat.disbanded",
    "Arrived": "chat.arrived",
    "Departed": "chat.departed",
    "CutOff": "chat.cut_off",
    "ChangedChannel": "chat.changed_channel",
    "WhisperWaits": "chat.whisper_waits",
    "Paged": "chat.paged",
    "Invited": "chat.invited",
    "Replaced": "house.replaced",
    "Verifying": "house.verifying",
    "VoidAlert": "house.void_alert",
    "Notice": "house.notice",
    "Kicked": "house.kicked",
    "RoleChanged": "house.role_changed",
    "SanctionsChanged": "house.sanctions_changed",
    "SettingsChanged": "house.settings_changed",
    "Reload": "house.reload",
    "ShutdownOrdered": "house.shutdown_ordered",
    "ShutdownCancelled": "house.shutdown_cancelled",
}
_decode_untyped = json.Decoder(list[dict[str, Any]]).decode


def event_decoder(events: Iterable[type[Event]]) -> Callable[[bytes], list[Event]]:
    any_event: Any = reduce(or_, events)
    decode_tagged: Callable[[bytes], list[Event]] = json.Decoder(list[any_event]).decode

    def decode(stored: bytes) -> list[Event]:
        try:
            return decode_tagged(stored)
        except ValidationError:
            retagged = [
                each | {"type": _TAGS_OF_0_1.get(str(each.get("type")))} for each in _decode_untyped(stored)
            ]
            return decode_tagged(json.encode(retagged))

    return decode

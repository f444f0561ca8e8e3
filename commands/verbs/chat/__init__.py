"""Channels, whispers, actions and presence."""

from commands.verbs.chat import actions, channels, people, private, talking
from commands.verbs.chat.actions import act_out
from commands.verbs.chat.channels import join_channel
from commands.verbs.chat.talking import say

__all__ = ["VERBS", "act_out", "join_channel", "say"]

VERBS = (*talking.VERBS, *private.VERBS, *actions.VERBS, *people.VERBS, *channels.VERBS)

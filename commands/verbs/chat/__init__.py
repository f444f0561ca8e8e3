"""Channels, whispers, actions and presence."""

from commands.verbs.chat import actions, channels, people, private, talking
from commands.verbs.chat.actions import perform_action
from commands.verbs.chat.channels import join_channel
from commands.verbs.chat.talking import say

__all__ = ["VERBS", "join_channel", "perform_action", "say"]

VERBS = (*talking.VERBS, *private.VERBS, *actions.VERBS, *people.VERBS, *channels.VERBS)

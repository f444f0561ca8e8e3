"""Bans and mutes."""


class Moderation:
    async def require_voice(self, player: int) -> None:
        """Raises Refusal while the caller is muted."""

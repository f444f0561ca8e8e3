"""A level's clock."""


def clock_text(seconds: int) -> str:
    """As in 4:07, or 1:04:07."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"

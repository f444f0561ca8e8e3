"""Poker: one engine for every variant.

`hand` plays one hand by the `rules`, with `betting`, `dealing` and `pots`. `game` wraps it in a table that
has seats, a dealer and a clock.
"""

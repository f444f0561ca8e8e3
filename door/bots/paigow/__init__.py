"""Pai gow's odds: exact for the side bets, and simulated for the main wager."""

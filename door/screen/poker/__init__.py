"""Poker, in lines and on the felt."""

"""Pai Gow Poker, in lines and on the felt."""

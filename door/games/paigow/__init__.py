"""Pai Gow Poker: setting hands, the pays, and a table against the house."""

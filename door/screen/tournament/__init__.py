"""Tournaments, as text."""

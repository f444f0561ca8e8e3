"""Callers' connections: bytes in, clean lines out. Knows no game."""

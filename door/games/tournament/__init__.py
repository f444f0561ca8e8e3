"""Tournaments of any poker variant."""

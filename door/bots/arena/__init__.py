"""Measures one poker bot against another."""

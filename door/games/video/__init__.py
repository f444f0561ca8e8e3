"""Video poker: pay tables, and a one-seat machine."""

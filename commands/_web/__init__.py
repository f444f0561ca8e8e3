"""The page's callers."""

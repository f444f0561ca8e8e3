"""Pure: events and views in, text out."""

"""The JSON protocol: events and views in, wire messages out."""

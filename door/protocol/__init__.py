"""The JSON protocol: events and views in, wire messages out. Its modules are private; the schema is public."""

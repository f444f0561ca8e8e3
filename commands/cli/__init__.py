"""The `pokerdoor` shell command. Heavy libraries are imported by the subcommand that needs them."""

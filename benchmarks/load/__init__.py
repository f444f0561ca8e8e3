"""Load on loopback, against a floor measured in the same run. Linux only."""

"""The exact video poker analyser. Only `results` can be imported without numpy."""

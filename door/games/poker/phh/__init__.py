"""Hand histories in PHH, the public TOML format.

`document` and `notation` read and write the text. `codes` maps PHH's variants to our rules. `replaying` runs
a history through the live engine, with the cards that `tracing` finds in it, and `writing` records a hand.
"""

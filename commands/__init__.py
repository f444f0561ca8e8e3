"""Everything that a person types, at the door or at the shell."""

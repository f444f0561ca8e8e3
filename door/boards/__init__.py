"""What a bulletin board says of its caller, in a drop file or an RLogin greeting."""

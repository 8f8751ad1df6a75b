"""The rules of the games: plain Python, with no Django and no I/O."""

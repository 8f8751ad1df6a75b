"""How each language writes a date. French and Polish months are in lower case."""

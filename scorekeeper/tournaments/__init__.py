"""Tournaments: what every format shares. `rounds` holds the formats that are played in rounds."""

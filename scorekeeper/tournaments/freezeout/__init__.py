"""Stud freezeouts: everyone starts with the same stack, and plays until one has all the chips."""

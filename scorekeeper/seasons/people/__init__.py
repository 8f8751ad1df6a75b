"""Changing who someone is, without changing anyone's results."""

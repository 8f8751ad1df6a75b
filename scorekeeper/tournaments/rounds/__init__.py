"""Rotation, Swiss, round robin and knockout: the stored side of `engine`."""

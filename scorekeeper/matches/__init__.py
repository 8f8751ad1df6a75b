"""One table: its log and its pages. `recording` is the only way to write to a match."""

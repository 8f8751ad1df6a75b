"""The desk's pages for rounds and their tables."""

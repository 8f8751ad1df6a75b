"""A whole tournament as one JSON file. docs/tournament-file.md describes it, and is a promise to users."""

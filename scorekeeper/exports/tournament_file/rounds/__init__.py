"""The part of the file for the formats that are played in rounds."""

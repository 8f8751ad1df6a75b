"""The organiser’s pages, and the buttons of a table’s own page."""

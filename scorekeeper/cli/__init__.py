class Failure(Exception):
    """Ends a command with one sentence for the user, and exit status 1."""

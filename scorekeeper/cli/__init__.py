# The desktop icon's first argument: its window would otherwise close before a failure could be read.
PAUSE = "--pause-on-failure"


class Failure(Exception):
    """Ends a command with one sentence for the user, and exit status 1."""

"""What was measured, and the table of it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    title: str
    seconds: float  # of processor time
    queries: int | None = None
    size: int | None = None  # of the reply, in bytes, before compression

    def __str__(self):
        queries = "" if self.queries is None else self.queries
        size = "" if self.size is None else f"{self.size / 1000:.0f}"
        return f"{self.seconds * 1000:7.0f}{queries:>8}{size:>6}"


def quickest(timings):
    """By title, since the others of that title were held up by something else."""
    return {each.title: each for each in sorted(timings, key=lambda each: -each.seconds)}


def print_table(heading, usual, large, most):
    """The slowest at the large size come first."""
    usual, large = quickest(usual), quickest(large)
    columns = f"{'ms':>7}{'queries':>8}{'kB':>6}"
    print(f"\n{f'{heading} ({len(large)})':<56}{'usual size':>21}{'large':>21}\n{'':56}{columns}{columns}")
    for title in sorted(large, key=lambda title: -large[title].seconds)[:most]:
        print(f"{title:<56}{usual.get(title, '')!s:21}{large[title]}")

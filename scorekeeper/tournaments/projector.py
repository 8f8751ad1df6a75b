"""The projector's pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.template.loader import render_to_string

# Two columns of twelve keep the letters 30 pixels high at 1024 × 768.
COLUMN = 12


@dataclass(frozen=True)
class Slide:
    title: str
    html: str | Callable[[], str] = ""  # slides are cached, so what changes with the time is a function
    clock: bool = False  # shows the clock, large, above the HTML
    banner: str = ""  # HTML that stands beside the clock, on a line of their own above the title
    by_hand: bool = False  # shown only when someone turns to it


@dataclass(frozen=True)
class SlideLine:
    name: str
    figure: str
    lead: str = ""  # before the name, such as a place
    detail: str = ""  # after the figure, smaller


def paged(
    title: str, lines: Sequence[SlideLine], heading: str = "", rows: int = COLUMN, *, wide: bool = False
) -> list[Slide]:
    """As few pages as hold the lines, evenly filled. `heading` stands above the figures.

    Lines that are `wide` are never put in two columns.
    """
    if not lines:
        return []
    pages = -(-len(lines) // (rows if wide else 2 * rows))
    size = -(-len(lines) // pages)
    slides: list[Slide] = []
    for start in range(0, len(lines), size):
        page = lines[start : start + size]
        half = -(-len(page) // 2)
        columns = [page] if len(lines) <= rows else [page[:half], page[half:]]
        html = render_to_string("tournaments/slide_list.html", {"columns": columns, "heading": heading})
        slides.append(Slide(f"{title} ({len(slides) + 1}/{pages})" if pages > 1 else title, html))
    return slides

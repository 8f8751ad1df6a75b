"""A PDF being drawn. Lengths are in millimetres, from the top left of the page.

Text goes straight to the canvas, never through reportlab's paragraphs, so nothing in it is markup.
"""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from typing import Literal

import segno
from django.utils.translation import get_language, gettext

from scorekeeper.printing.paper import Paper
from scorekeeper.printing.text_fit import (
    BODY,
    FAINT,
    HEADING,
    MISSING,
    MM,
    REGULAR,
    TITLE,
    Style,
    can_print,
    fit,
    load_fonts,
    width_of,
    wrap,
)
from scorekeeper.web.pools import give_way

Align = Literal["left", "centre", "right"]

MARGIN = 12
FOOTER = 6
LETTERHEAD_TOP, LETTERHEAD_HEIGHT, WIDEST_LOGO = 7, 8, 30
PADDING = 1
HAIRLINE, THIN, THICK = 0.1, 0.2, 0.5
SHADE = 0.92


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Letterhead:
    """The club's name and logo, at the top of every page."""

    name: str = ""
    logo: bytes | None = None  # a PNG


class Document:
    """A PDF in parts, each of which starts a new page and numbers its own. `y` is the current position."""

    def __init__(self, title: str, paper: Paper = Paper.A4, letterhead: Letterhead | None = None) -> None:
        # reportlab is slow to import, and the server starts without it.
        from reportlab import rl_config
        from reportlab.pdfgen.canvas import Canvas

        # Encoding each page as ASCII makes files a quarter larger, and is slow.
        rl_config.useA85 = 0
        load_fonts()
        self.paper = paper
        self.letterhead = letterhead or Letterhead()
        self.top = MARGIN if self.letterhead == Letterhead() else LETTERHEAD_TOP + LETTERHEAD_HEIGHT + 1
        self.y: float = self.top
        self._file = BytesIO()
        # Without a font of ours to start with, every page would also name Helvetica.
        self._canvas = Canvas(self._file, initialFontName=REGULAR, lang=get_language())  # type: ignore[arg-type]
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Scorekeeper")
        self._size = paper.size
        self._part = ""
        self._page = 0
        self._stamps: dict[Hashable, str] = {}
        self._lines: list[tuple[str, Style, float, float]] = []  # of text, waiting for `_set_lines`
        self._qr_shape = cache(_qr_shape)  # a table's code is on its sheet, and on both sides of its card
        self._letters_missing = False
        self._logo_width = 0.0

    @property
    def left(self) -> float:
        return MARGIN

    @property
    def width(self) -> float:
        return self._size[0] - 2 * MARGIN

    @property
    def room(self) -> float:
        """The height that is left on this page."""
        return self._size[1] - MARGIN - FOOTER - self.y

    @property
    def is_blank(self) -> bool:
        return not self._page

    def begin(self, part: str, *, landscape: bool = False) -> None:
        """Start a part on a new page. Its name is printed in the footer of each of its pages."""
        if self._page:
            self._end_page(last=True)
        self._size = (self.paper.size[1], self.paper.size[0]) if landscape else self.paper.size
        self._canvas.setPageSize((self._size[0] * MM, self._size[1] * MM))
        self._part, self._page, self.y = part, 1, self.top
        self._head_page()

    def need(self, height: float) -> bool:
        """Start a new page if less than this height is left, and say whether one was started."""
        if height <= self.room + 0.01 or self.y == self.top:
            return False
        self._end_page(last=False)
        self._page, self.y = self._page + 1, self.top
        self._head_page()
        return True

    def finish(self) -> bytes:
        self._end_page(last=True)
        self._canvas.save()
        return self._file.getvalue()

    # Text that flows down the page

    def title(self, text: str, width: float | None = None) -> None:
        self.paragraph(text, TITLE, width=width, after=1)

    def heading(self, text: str) -> None:
        self.need(25)
        self.paragraph(text, HEADING, after=1)

    def paragraph(
        self, text: str, style: Style = BODY, *, width: float | None = None, after: float = 2
    ) -> None:
        width = width or self.width
        for line in wrap(text, style, width):
            self.need(style.leading)
            self._letters_missing |= MISSING in line and not can_print(text)
            self._draw(line, style, self.left, self.y)
            self.y += style.leading
        self.y += after

    # Things at a given place

    def write(
        self, text: str, box: Box, style: Style = BODY, align: Align = "left", padding: float = PADDING
    ) -> None:
        """Write text in a box, wrapping and shrinking it to fit."""
        if not text:
            return
        width = box.width - 2 * padding
        lines, style = fit(text, style, width, box.height)
        self._letters_missing |= not can_print(text)
        y = box.y + (box.height - len(lines) * style.leading) / 2
        for line in lines:
            indent = (width - width_of(line, style)) * {"left": 0, "centre": 0.5, "right": 1}[align]
            self._draw(line, style, box.x + padding + indent, y)
            y += style.leading

    def line(self, x: float, y: float, across: float = 0, down: float = 0, weight: float = THIN) -> None:
        path = f"{self._point(x, y)} m {self._point(x + across, y + down)} l"
        self._canvas.addLiteral(f"{weight * MM:.2f} w {path} S")

    def frame(self, box: Box, weight: float = THIN) -> None:
        self._canvas.addLiteral(f"{weight * MM:.2f} w {self._rectangle(box)} S")

    def shade(self, box: Box) -> None:
        self._canvas.addLiteral(f"q {SHADE} g {self._rectangle(box)} f Q")

    def cut(self, box: Box) -> None:
        """Draw an outline to cut along."""
        self._canvas.addLiteral(f"q 0.5 G [3 3] 0 d {HAIRLINE * MM:.2f} w {self._rectangle(box)} S Q")

    def qr(self, url: str, x: float, y: float, side: float) -> None:
        """Draw a QR code. It needs 3 mm of clear paper around it."""
        modules, runs = self._qr_shape(url)
        scale = side * MM / modules
        self._canvas.addLiteral(f"q 0 g {scale:.4f} 0 0 {-scale:.4f} {self._point(x, y)} cm {runs} f Q")

    def stamp(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Draw something once, and reuse it wherever the same key comes at the same place on a page."""
        key = (key, self._size, self.y)
        self._set_lines()
        if key not in self._stamps:
            self._stamps[key] = f"stamp{len(self._stamps)}"
            self._canvas.beginForm(self._stamps[key])
            draw()
            self._set_lines()
            self._canvas.endForm()
        self._canvas.doForm(self._stamps[key])

    def _draw(self, line: str, style: Style, x: float, top: float) -> None:
        self._lines.append((line, style, x * MM, (self._size[1] - top - style.leading * 0.78) * MM))

    def _set_lines(self) -> None:
        """Put the waiting lines in one text object, since starting one costs more than a line does."""
        if not self._lines:
            return
        text, font, grey = self._canvas.beginText(), None, None
        for line, style, x, y in self._lines:
            if (style.font, style.size) != font:
                text.setFont(*(font := (style.font, style.size)))
            if style.grey != grey:
                text.setFillGray(grey := style.grey)
            text.setTextOrigin(x, y)
            text.textLine(line)
        self._canvas.drawText(text)
        self._lines.clear()

    def _point(self, x: float, y: float) -> str:
        return f"{x * MM:.2f} {(self._size[1] - y) * MM:.2f}"

    def _rectangle(self, box: Box) -> str:
        return f"{self._point(box.x, box.y)} {box.width * MM:.2f} {-box.height * MM:.2f} re"

    def _head_page(self) -> None:
        if self.letterhead.logo:
            self.stamp("logo", self._logo)
        indent = self._logo_width and self._logo_width + 2
        box = Box(self.left + indent, LETTERHEAD_TOP, self.width - indent, LETTERHEAD_HEIGHT)
        self.write(self.letterhead.name, box, Style(10, bold=True, grey=0.3), padding=0)

    def _logo(self) -> None:
        from reportlab.lib.utils import ImageReader

        image = ImageReader(BytesIO(self.letterhead.logo or b""))
        across, down = image.getSize()
        self._logo_width = min(WIDEST_LOGO, LETTERHEAD_HEIGHT * across / down)
        bottom = self._size[1] - LETTERHEAD_TOP - LETTERHEAD_HEIGHT
        width, height = self._logo_width * MM, LETTERHEAD_HEIGHT * MM
        self._canvas.drawImage(
            image, self.left * MM, bottom * MM, width, height, "auto", preserveAspectRatio=True
        )

    def _end_page(self, *, last: bool) -> None:
        give_way()
        top = self._size[1] - MARGIN - 4
        self.write(self._part, Box(self.left, top, self.width - 35, 4), FAINT, padding=0)
        if not last:
            page = gettext("Page %(number)d, more follows") % {"number": self._page}
        else:
            page = gettext("Page %(number)d") % {"number": self._page} if self._page > 1 else "Scorekeeper"
        self.write(page, Box(self.left + self.width - 35, top, 35, 4), FAINT, "right", padding=0)
        if self._letters_missing:
            note = gettext(
                "%(sign)s stands for letters that cannot be printed. Please write them in by hand."
            )
            self.write(note % {"sign": MISSING}, Box(self.left, top + 4, self.width, 4), FAINT, padding=0)
        self._letters_missing = False
        self._set_lines()
        self._canvas.showPage()


def _qr_shape(url: str) -> tuple[int, str]:
    """How many modules it has across, and the PDF path of the dark ones."""
    # Any mask gives a valid code. Letting segno try all eight would take most of a large pack's time.
    matrix = segno.make_qr(url, error="m", mask=2).matrix
    return len(matrix), " ".join(
        f"{run.start()} {row} {len(run[0])} 1 re"
        for row, modules in enumerate(matrix)
        for run in re.finditer(b"\x01+", modules)
    )

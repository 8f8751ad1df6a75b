"""Reads PDFs back, and makes the matches to print."""

from io import BytesIO

from pypdf import PdfReader

from games.record import load_record
from scorekeeper.printing.document import Document
from scorekeeper.printing.paper import Paper


def pages(content):
    """Each page's text, on one line."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(content)).pages]


def drawn(draw, *args, paper=Paper.A4, **options):
    document = Document("Test", paper)
    draw(document, *args, **options)
    return document.finish()


def typed(*points, extra=(), **keys):
    entries = [{"type": "points", "seat": seat, "points": number} for seat, number in enumerate(points)]
    return {"depth": "points", "entries": [*entries, *extra], **keys}


def record(game, players, deals, **keys):
    return load_record({"format": 1, "game": game, "players": players, "deals": deals, **keys})

"""Any game's score sheet, blank or filled in, drawn from `Game.sheet`."""

from scorekeeper.printing.joining import Joining
from scorekeeper.printing.score_sheet.page import draw_blank_sheet, draw_match_sheet, sheet_title

__all__ = ["Joining", "draw_blank_sheet", "draw_match_sheet", "sheet_title"]

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from scorekeeper.clubs.rosters import find_names, read_roster, read_sheets
from scorekeeper.clubs.rosters.accents import is_spoilt
from tests.clubs.rosters.lists import FRENCH, NAMES, PEOPLE, POLISH, doubts, refusal, typed, workbook

TABLE = [("First name", "Surname"), *PEOPLE]


def archive(members):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode(encoding):
    roster = read_roster(typed("Nom\tPrénom\n", "{last}\t{first}").encode(encoding))
    assert (roster.names, roster.doubts) == (NAMES, ())


@pytest.mark.parametrize(
    ("people", "encoding", "case"),
    [
        *((POLISH, encoding, case) for encoding in ("cp1250", "iso8859-2") for case in (str, str.upper)),
        (POLISH * 50, "cp1250", str.upper),
        (FRENCH, "cp1252", str),
        (FRENCH, "cp1252", str.upper),
        (FRENCH, "mac-roman", str),
    ],
)
def test_older_encodings_are_read_and_the_guess_is_told(people, encoding, case):
    roster = read_roster(case(typed("Name;Club\n", "{first} {last};", people=people)).encode(encoding))
    assert roster.names == tuple(case(" ".join(person)) for person in people)
    assert "accents" in doubts(roster)


@pytest.mark.parametrize(
    ("people", "encoding"),
    [(POLISH, "cp852"), (POLISH, "mac-latin2"), (FRENCH[:2], "cp850"), ([("Олена", "Коваль")], "cp1251")],
)
def test_other_encodings_stop_the_reading(people, encoding):
    assert "CSV UTF-8" in refusal(typed("Name\n", "{first} {last}", people=people).encode(encoding))


def test_a_workbook_with_a_title_numbers_and_a_margin():
    rows = [[], [None, "Members"], [None, "No.", "Nom", "Prénom"]]
    rows += [[None, number, last, first] for number, (first, last) in enumerate(PEOPLE)]
    roster = read_roster(workbook(List=rows))
    assert (roster.names, roster.doubts, roster.layout.columns) == (NAMES, (), (3, 2))


def test_the_sheet_with_every_player_is_found():
    hidden, notes, paid = [["Name"], ["Tom Fox"]], [["Fees"], [5]], [["Player"], [NAMES[2]]]
    roster = read_roster(workbook(Hidden=hidden, Empty=[], Notes=notes, Paid=paid, Members=TABLE))
    assert (roster.names, doubts(roster)) == (NAMES, "Only the sheet “Members” was read.")


def test_sheets_with_different_players_must_be_chosen_from():
    content = workbook(Members=TABLE, Guests=[["Name"], ["Ann Lee"]])
    assert "more than one sheet: “Members” and “Guests”" in refusal(content)
    assert find_names(read_sheets(content), 1).names == ("Ann Lee",)


def test_rows_that_are_hidden_or_struck_through_are_left_out_and_told():
    book = load_workbook(BytesIO(workbook(List=TABLE)))
    sheet = book["List"]
    sheet.row_dimensions[2].hidden = True
    sheet["C5"] = "owes 5"
    sheet["A3"].font = sheet["B3"].font = sheet["C5"].font = Font(strike=True)
    book.save(file := BytesIO())
    roster = read_roster(file.getvalue())
    assert roster.names == NAMES[2:]
    assert "struck through were left out: 2 in all" in doubts(roster)


def test_a_workbook_with_whole_lines_or_several_names_in_a_cell():
    assert read_roster(workbook(List=[[";".join(row)] for row in TABLE])).names == NAMES
    assert read_roster(workbook(List=[["Name"], ["\n".join(NAMES)]])).names == NAMES
    assert "60 characters" in refusal(workbook(List=[["Name"], ["\n".join(NAMES * 3)]]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a" * 5_000_001, "5 MB"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), ".xls"),
        (b"%PDF-1.4\nAnn Lee\n", "PDF files"),
        (b"{\\rtf1 Ann Lee}", "RTF files"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(50), "picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0" + bytes(50), "picture"),
        (bytes(range(256)) * 9, "not text"),
        (archive({"content.xml": "<a/>"}), ".ods"),
        (archive({"word/document.xml": "<a/>"}), "Word"),
        (archive({"names.csv": "Ann"}), "ZIP files"),
        (archive({"xl/workbook.xml": "<"}), "damaged"),
        (workbook(List=TABLE)[:-200], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_by_name(content, cause):
    assert cause in refusal(content)


def test_a_workbook_that_unpacks_too_large():
    assert "50 MB" in refusal(archive({"xl/sharedStrings.xml": bytes(50_000_001)}))


@pytest.mark.parametrize("misread", ["Siobh·n Reilly", "Jana Novotn·"])
def test_a_windows_accent_that_was_taken_for_a_macs_dot_is_spoilt(misread):
    assert is_spoilt(misread, encoding_guessed=True)

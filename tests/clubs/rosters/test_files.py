from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from scorekeeper.clubs.rosters import find_names, read_roster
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
    ("people", "encoding"),
    [(POLISH, "cp1250"), (POLISH, "iso8859-2"), (POLISH, "cp852"), (FRENCH, "cp1252"), (FRENCH, "mac-roman")],
)
def test_older_encodings_are_read_and_the_guess_is_told(people, encoding):
    roster = read_roster(typed("Name;Club\n", "{first} {last};", people=people).encode(encoding))
    assert roster.names == tuple(" ".join(person) for person in people)
    assert "accents" in doubts(roster)


def test_a_workbook_with_a_title_numbers_and_a_margin():
    rows = [[], [None, "Members"], [None, "No.", "Nom", "Prénom"]]
    rows += [[None, number, last, first] for number, (first, last) in enumerate(PEOPLE)]
    roster = read_roster(workbook(List=rows))
    assert (roster.names, roster.doubts, roster.layout.columns) == (NAMES, (), (3, 2))


def test_the_sheet_with_names_is_found_and_others_are_told():
    hidden, notes, guests = [["Name"], ["Tom Fox"]], [["Fees"], [5]], [["Name"], ["Ann Lee"]]
    roster = read_roster(workbook(Hidden=hidden, Empty=[], Notes=notes, Members=TABLE, Guests=guests))
    assert roster.names == NAMES
    assert "Only the sheet “Members”" in doubts(roster)
    assert "“Guests”" in doubts(roster)
    assert find_names(roster.sheets, 2).names == ("Ann Lee",)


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

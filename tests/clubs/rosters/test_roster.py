import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.limits import tidy_name
from games.messages import Unreadable
from scorekeeper.clubs.rosters import Layout, Sheet, find_names, read_roster, read_sheets
from tests.clubs.rosters.lists import NAMES, PEOPLE, doubts, refusal, typed

CLEAR = [
    ("", "{first} {last}"),
    ("Name\n", "{first} {last}"),
    ("Joueurs :\n\n", "- {first} {last}"),
    ("", "{n}.{first}\u00a0 {last} "),
    ("", "{n})\t{first} {last}"),
    ("", "{n} - {first} {last}"),
    ("", "{n} {first} {last}"),
    ("", "#{n} {first} {last}"),
    ("", "•\t{first} {last}\n"),
    ("", "\uf0b7 {first} {last},"),
    ("", "- [x] {first} {last}"),
    ("", "{first} {last} <p{n}@example.org>"),
    ("", "{first} {last} 06 12 34 56 7{n}"),
    ("", "{n}. **{first} {last}**"),
    ("", "{last}, {first}"),
    ("", "{n}. {last}, {first}"),
    ("Name\n", "{last}, {first}"),
    ("Name,Club\n", '"{last}, {first}",North'),
    ("Nom;Club\n", "{last}, {first};North"),
    ("NAME,CLUB\n", "{first} {last},North"),
    ("club , name \n", "North , {first} {last}"),
    ("sep=;\nNom;Prénom\n", "{last};{first}"),
    ('"sep=|"\nNom|Prénom\n', "{last}|{first}"),
    ("PRENOM\tNOM DE FAMILLE\n", "{first}\t{last}"),
    ("Nom du club;Nom du joueur\n", "North {n};{first} {last}"),
    ("first_name,last_name\n", "{first},{last}"),
    ("LastName,FirstName\n", "{last},{first}"),
    ("Name,Surname\n", "{first},{last}"),
    ("Name,First name\n", "{last},{first}"),
    ("Name,Surname\n", "{first} {last},{last}"),
    ("Player,Surname,Forename(s)\n", "{n},{last},{first}"),
    ("Timestamp,Player's name (required)\n", "2026-01-0{n},{first} {last}"),
    ("L.p.;IMIE;NAZWISKO\n", "{n}.;{first};{last}"),
    ("Imię i nazwisko;Klub\n", "{first} {last};Wola"),
    ("Nazwisko i imię;Klub\n", "{last} {first};Wola"),
    ("Nom Prénom\n", "{last} {first}"),
    ("Rummy night, 3 May, town hall\n\nName;Club\n", "{first} {last};North"),
    ("Members\n\nName,Club\n", "{first} {last},North"),
    ("Name:,Spring cup\nDate:,2026-05-03\n\nName,Club\n", "{first} {last},North"),
    ("Player,,Contact\nFirst,Last,Phone\n", "{first},{last},{n}"),
    ("```csv\nname,club\n", "{first} {last},North"),
    ("| Name | Club |\n|---|---|\n", "| {first} {last} | North |"),
    ("Name,Notes\n", '{first} {last},"late;\nvery late"'),
    ("Surname / Nom,First name / Prénom\n", "{last},{first}"),
    ("No.  Name        Club\n", "{n}    {first} {last}    North"),
    ('"name,club"\n', '"{first} {last},North"'),
    ("Name,Status\n", "{first} {last},Member"),
    ("", "{n};{first} {last}"),
    ("Players\n", "{n},{first} {last}"),
    ("Spieler,Club\n", "{first} {last},North {n}"),
    ("Horodateur,Quel est votre nom ?,Quel est votre prénom ?\n", "{n},{last},{first}"),
    ("Sygnatura czasowa,Podaj imię i nazwisko\n", "{n},{first} {last}"),
    ("Username,Real name\n", "ace{n},{first} {last}"),
    ("Name,,Club\nFirst,Last,\n", "{first},{last},North"),
    ("'name','club'\n", "'{first} {last}','North'"),
    ("First,Last\n", '="{first}",="{last}"'),
    ("name:club\n", "{first} {last}:North"),
    ("", "{n}. {first} {last} ✅"),
    ("", "{first}    {last}"),
    ("", "Mme {first} {last}"),
    ("", "M. {first} {last}"),
]


@pytest.mark.parametrize(("top", "line"), CLEAR)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_clear_list_raises_no_doubt(top, line, line_end):
    roster = read_roster(typed(top, line).replace("\n", line_end))
    assert (roster.names, doubts(roster)) == (NAMES, "")


@pytest.mark.parametrize(
    ("top", "line", "bottom", "doubt"),
    [
        ("", "{first};{last}", "", "Column A was taken as first names, and B as surnames"),
        ("", "{n};{last};{first};North", "", "Column C was taken as first names, and B as surnames"),
        ("", "{first}, {last}", "", "Column A was taken as first names"),
        ("Spring cup;;\n", "{n};{last};{first}", "", "Column C was taken as first names"),
        ("", "{first} {last},Member", "", "Column A was taken"),
        ("", "{first} {last}, North", "", "Column A was taken"),
        ("", "North End;{first} {last}", "", "Column B was taken"),
        ("", "{last} {first}", "", "turned round"),
        ("Nom et prénom\n", "{first} {last}", "", "left as they are"),
        ("Tournoi de printemps\n", "{first} {last}", "", "“Tournoi de printemps” (row 1)"),
        ("Thursday\n", "{n}. {first} {last}", "See you there\n", "“See you there” (row 10)"),
        ("Spring cup 2026\n\n", "{first} {last}", "", "“Spring cup 2026” (row 1)"),
        ("", "{first} {last}", "8 players\n", "“8 players” (row 9)"),
        ("Name,Fee\n", "{first} {last},5", "Total,40\n", "“Total 40” (row 10)"),
        ("Lp;Imię;Nazwisko\n", "{n};{first};{last}", "Razem;osiem;\n", "“Razem osiem” (row 10)"),
        ("Name,Club\n", "{first} {last},North", ",South\n", "“South” (row 10)"),
        ("Name,Club\n", "{first} {last},North", "x" * 61 + ",South\n", "60 characters at most"),
        ("Name,Name\n", "{first} {last},Anna Roy", "", "columns that were not read: B"),
        ("Name,,Club\n", "{first},{last},North", "", "Column A was taken as first names"),
        ("Joueur;;Club\n", "{last};{first};North", "", "Column B was taken as first names"),
        ("", "{n}   {first} {last}     North", "", "Column B was taken"),
        ("Tuesday Rummy\n", "{first} {last}", "", "“Tuesday Rummy” (row 1)"),
        ("Name,Club\n", "{first} {last},North", "8 rows\n", "“8 rows” (row 10)"),
        ("Surname,First name\nLadies\n", "{last},{first}", "", "“Ladies” (row 2)"),
    ],
)
def test_a_guess_is_right_and_is_told(top, line, bottom, doubt):
    roster = read_roster(typed(top, line, bottom))
    assert roster.names == NAMES
    assert doubt in doubts(roster)


def test_a_surname_in_capitals_goes_last_and_keeps_its_capitals():
    names = tuple(f"{first} {last.upper()}" for first, last in PEOPLE)
    assert read_roster(typed("", "{LAST} {first}")).names == names
    assert read_roster(typed("", "{first} {LAST}")).names == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann", ["Ann"]),
        ("Ann, Bob, Cleo", ["Ann", "Bob", "Cleo"]),
        ("Ann Lee; Bob Ray", ["Ann Lee", "Bob Ray"]),
        ("Players: Ann Lee, Bob Ray and Xi Wang.", ["Ann Lee", "Bob Ray", "Xi Wang"]),
        ("Ann Lee, Bob Ray, and Tom Fox Jr.", ["Ann Lee", "Bob Ray", "Tom Fox Jr."]),
        ("Ann Lee, Bob Ray,\nTom Fox, Xi Wang", ["Ann Lee", "Bob Ray", "Tom Fox", "Xi Wang"]),
        ("Ann Lee, North End,\nTom Fox, South End", ["Ann Lee", "Tom Fox"]),
        ('"Lee, Ann" <a@example.org>; "Ray, Bob" <b@example.org>', ["Ann Lee", "Bob Ray"]),
        ("Name,Xi Wang,Suma Rao\nPaid,yes,no", ["Xi Wang", "Suma Rao"]),
        ("Name,Ann Lee,Bob Ray", ["Ann Lee", "Bob Ray"]),
        ("Name,Home town,Entry fee\nXi Wang,Hove,5", ["Xi Wang"]),
        ("Mrs Lee\nM. Scott Roy\nPan Wei Ling", ["Mrs Lee", "M. Scott Roy", "Pan Wei Ling"]),
        ("Lee, Ann", ["Ann Lee"]),
        ("Le Gall, Anne Marie\nde la Tour, Jean Pierre", ["Anne Marie Le Gall", "Jean Pierre de la Tour"]),
        ("Name;Club\nAnn Lee;A\nName;Club\nSuma Rao;B", ["Ann Lee", "Suma Rao"]),
        ("1. Ann Lee\n2. Bob Ray\nNgozi Okoro", ["Ann Lee", "Bob Ray", "Ngozi Okoro"]),
        ("d'ARÇAY Paul", ["Paul d'ARÇAY"]),
        (
            "Ann Lee\nRay, Bob\nTom Fox, Jr.\nJP Roy\nSam Page",
            ["Ann Lee", "Bob Ray", "Tom Fox, Jr.", "JP Roy", "Sam Page"],
        ),
        ('Name,Club\n"Ann Lee,North\nBob Ray,North', ["Ann Lee,North", "Bob Ray"]),
        ("Name\nAnn Lee\nName\nBob Ray", ["Ann Lee", "Bob Ray"]),
        ("1. Ann Lee\n2. Bob Ray\n3.\n4.", ["Ann Lee", "Bob Ray"]),
        ("Name\nAnn\u200b O’Neil\x00\nZoe\u0308 Roy–Lee", ["Ann O'Neil", "Zoë Roy-Lee"]),
        ("Player 1\nPlayer 2\nPlayer 3", ["Player 1", "Player 2", "Player 3"]),
        ("Name\n=1+A2\n王芳", ["=1+A2", "王芳"]),
        ("Xi Wang\n\nAnn Lee\nBob Ray", ["Xi Wang", "Ann Lee", "Bob Ray"]),
        ("Okoro,Chidi\nRank,Ngozi\nSato,Yuki", ["Okoro Chidi", "Rank Ngozi", "Sato Yuki"]),
    ],
)
def test_particular_lists(text, names):
    assert list(read_roster(text).names) == names


def test_duplicates_are_kept_and_told():
    roster = read_roster("Zoë Roy\nAnn Lee\nZOE ROY")
    assert (len(roster.names), roster.duplicates) == (3, ("Zoë Roy",))
    assert "more than once: “Zoë Roy”" in doubts(roster)


def test_half_a_name_is_told():
    assert "missing: “Ray” (row 3)" in doubts(read_roster("First,Last\nAnn,Lee\n,Ray"))
    assert "Only “Nazwisko”" in doubts(read_roster(typed("Nazwisko\n", "{last}")))


@pytest.mark.parametrize("name", ["Micha? Wo?niak", "CÃ©cile LÃ©ger", "MichaĹ‚ Roy", "C\ufffdcile Roy"])
def test_accents_that_were_spoilt_in_saving_are_named_as_the_cause(name):
    assert "Accents were spoilt" in doubts(read_roster(f"Name\nAnn Lee\n{name}"))
    assert not doubts(read_roster("Name\nÅsa Roy\nJOÃO SIMÃO\nÄnne Lee"))


def test_a_comma_that_splits_a_name_is_told():
    roster = read_roster("Name,Club\nLee, Ann,North\nBob Ray,South\nTom Fox,East")
    assert "may be split: “Lee Ann North” (row 2)" in doubts(roster)


def test_other_columns_can_be_chosen_from_stored_sheets():
    stored = msgspec.json.encode(read_sheets("Name,Partner,Of\nAnn Lee,Ray,Bob\nTom Fox,Roy,Zoe"))
    sheets = msgspec.json.decode(stored, type=tuple[Sheet, ...])
    assert find_names(sheets).layout == Layout((0,), 2)
    assert find_names(sheets, columns=[2, 1]).names == ("Bob Ray", "Zoe Roy")
    assert find_names(sheets, first_row=3, surname_first=True).names == ("Fox Tom",)
    for wrong in ({"sheet": 1}, {"columns": [3]}, {"columns": [-1]}, {"first_row": 9}):
        with pytest.raises(Unreadable):
            find_names(sheets, **wrong)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n;;\n", "empty"),
        ("name,club\n", "No names"),
        ("club\nNorth\nNorth\n", "No names"),
        ("name,club\n,North\n,South\n", "No names"),
        ("apple,3\npear,4\n", "not look like a list"),
        ("1,2,3\n4,5,6\n", "not look like a list"),
        ('{"players": ["Ann", "Bob"]}', "not look like a list"),
        ("<!DOCTYPE html>\n<p>Ann</p>", "not look like a list"),
        ("import os\n\ndef main():\n    x = 1\n    y = [2]\n    print(x)\n", "not look like a list"),
        (
            "The committee met on Thursday and agreed\nthat every member should bring their\nown cards.",
            "not look like",
        ),
        ("x" * 200_000, "not look like a list"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_list_is_refused(text, cause):
    assert cause in refusal(text)


def test_the_limit_on_names():
    lines = [f"Guest {number}" for number in range(6000)]
    assert len(read_roster("\n".join(["Name", *lines[:5000]])).names) == 5000
    for text in ("\n".join(lines[:5001]), "\n".join(lines), ", ".join(lines)):
        assert "5000 names" in refusal(text)


PIECES = ["Name", "Nom", "Prénom", "Ann", "LEE", "Total", "club", "1", "sep=", *' ,;\t\n\n".-:(\x00\ud800é']


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary(max_size=40))
def test_anything_gives_valid_names_or_a_refusal(source):
    try:
        roster = read_roster(source)
    except Unreadable:
        return
    assert [tidy_name(name) for name in roster.names] == list(roster.names)
    assert "{rows}" not in doubts(roster)

"""The manual's links lead somewhere, its examples run, and what it names exists."""

import json
import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest

from games.events import EVENTS
from games.record import read_record
from games.registry import all_games
from games.report import as_json
from scorekeeper.cli.main import COMMANDS, main
from tests.clubs.rosters.lists import workbook
from tests.photos.pictures import felt, seeing
from tests.test_translations import catalogue

ROOT = Path(__file__).parents[1]
PAGES = sorted(str(path.relative_to(ROOT)) for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FOR_PEOPLE_AT_A_SCREEN = (
    "table games photos evening tournaments freezeouts prizes club player-lists printing backups"
)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = (ROOT / page).parent / target if target else ROOT / page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), f"{target}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert [page for page in PAGES if f"({page})" not in text_of("README.md")] == ["README.md"]


@pytest.mark.parametrize("page", FOR_PEOPLE_AT_A_SCREEN.split())
def test_the_buttons_that_a_page_names_are_in_the_app(page):
    """A button is written in bold. So is a warning, which is a whole sentence."""
    in_the_app = {text.strip("…+ ").lower() for _context, text in catalogue("fr")}
    bold = re.findall(r"\*\*(.+?)\*\*", text_of(f"docs/{page}.md"), re.DOTALL)
    labels = [
        label for text in bold if not text.endswith(".") for label in " ".join(text.split()).split(" › ")
    ]
    assert [label for label in labels if label.strip("…+ ").lower() not in in_the_app] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_described_with_its_own_options(command, capsys):
    def options(text):
        return set(re.findall(r"--[a-z-]+", text))

    with pytest.raises(SystemExit):
        main([command, "--help"])
    offered, page = options(capsys.readouterr().out), text_of("docs/commands.md")
    name = r"\[" if command == "serve" else rf"{command}\b"
    shown = re.findall(rf"scorekeeper {name}[^`\n]*", page)
    assert shown
    assert options(" ".join(shown)) <= offered <= options(page)


def test_the_example_commands_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    seeing(monkeypatch, "Td")
    Path("table.jpg").write_bytes(felt())
    Path("members.xlsx").write_bytes(workbook(Members=[["Tom Fox"]], Guests=[["1", "Sato", "Yuki"]]))
    Path("members.csv").write_bytes("Prénom;Nom\r\nZoé;Noël\r\n".encode("cp850"))
    printed = []
    for line in "".join(blocks("docs/commands.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
        printed.append(capsys.readouterr().out)
    _sheet, guests, members, seating, photo = printed
    assert Path("sheet.pdf").read_bytes().startswith(b"%PDF")
    assert (guests, members) == ("Yuki Sato\n", "Zoé Noël\n")
    assert seating.count("Round") == 7
    example = json.loads(blocks("docs/commands.md", "json")[0].splitlines()[0])
    assert json.loads(photo)["cards"][0].keys() == example["cards"][0].keys()


def test_the_example_record_scores_as_shown():
    example, printed = blocks("docs/record.md", "json")
    assert as_json(read_record(example.encode())) == json.loads(printed)


def test_the_games_examples_score():
    examples = blocks("docs/record-games.md", "json")
    totals = [as_json(read_record(example.encode()))["totals"] for example in examples]
    assert totals == [[20, 13]]


def test_every_table_event_is_described():
    assert [event.type for event in EVENTS if f"`{event.type}`" not in text_of("docs/record.md")] == []


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_every_rule_and_entry_of_a_game_is_described(game):
    introduction, *sections = text_of("docs/record-games.md").split("\n## ")
    (section,) = (section for section in sections if section.startswith(f"`{game.key}`"))
    keys = [field.name for kind in (game.rules_type, *game.entries) for field in fields(kind)]
    keys += [entry.type for entry in game.entries]
    assert [key for key in keys if f"`{key}`" not in introduction + section] == []

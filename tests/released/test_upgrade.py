"""Whatever a club stored with release 0.1.0 opens whole, and play goes on. See README.md."""

import json
import tarfile
from pathlib import Path

import pytest

from tests.commands import run, serving
from tests.released.pages import Browser, path, public_link

with tarfile.open(Path(__file__).with_name("release-0.1.0.tar.xz")) as archive:
    FILES = {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}
SHOWN = json.loads(FILES["shown.json"])
MATCHES, TOURNAMENTS, TABLES = SHOWN["matches"], SHOWN["tournaments"], SHOWN["tables"]


def old_data(folder):
    for name, content in FILES.items():
        if name.startswith("data/"):
            (folder / Path(name).name).write_bytes(content)
    return folder


def signed_in(server):
    browser = Browser(server.url)
    browser.sign_in("olga", SHOWN["passwords"]["olga"])
    return browser


def within(now, then):
    """`now`, without the keys that `then` lacks: later releases may add keys to files, and columns."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: within(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [within(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_kept(now, then):
    assert within(now, then) == then


def assert_same_record(now, then):
    """A freezeout's clock was left running, and may have raised the stakes since."""
    events, old_events = now.get("events", []), then.get("events", [])
    assert all(event["type"] == "rules" for event in events[len(old_events) :])
    assert_kept(now | {"events": events[: len(old_events)]}, then)


def records_in(data):
    """The matches of a tournament file."""
    if isinstance(data, dict):
        return [data] if "deals" in data else records_in(list(data.values()))
    return [record for each in data for record in records_in(each)] if isinstance(data, list) else []


def scores_in(results):
    return sorted(
        [row["Round"], row["Table"], row["Player"], row["Score"]] for row in results if row["Score"]
    )


def assert_same_tournament(browser, desk, public, shown):
    now, then = browser.json(f"{desk}tournament.json"), json.loads(FILES[shown["file"]])
    for pair in zip(records_in(now), records_in(then), strict=True):
        assert_same_record(*pair)
    assert_kept(now, {key: then[key] for key in ("name", "date", "game", "format", "rules", "setup")})
    assert_kept(now["players"], [{k: v for k, v in each.items() if k != "place"} for each in then["players"]])
    results = browser.rows(f"{public}results.csv")
    if shown["settled"]:
        assert now["finished"] == then["finished"]
        standings = [browser.rows(f"{public}standings.csv"), without_notes(shown["standings"])]
        if "rounds" in then and any(player["withdrawn"] for player in then["players"]):
            # The release could put someone who stayed away above a player with the same points.
            standings = [{row["Player"]: row | {"Place": ""} for row in rows} for rows in standings]
        if uncounted := never_counted(then):
            # The release showed a guess at these stacks. They are still in the records, as checked above.
            standings[1] = [
                row | {"Chips": ""} if row["Player"] in uncounted else row for row in standings[1]
            ]
            standings = [{row["Player"]: row for row in rows} for rows in standings]
        assert_kept(*standings)
        assert_kept(results, without_notes(shown["results"]))
    else:
        assert scores_in(results) == scores_in(shown["results"])


def never_counted(file):
    """Those who have sat at a table of an unfinished freezeout that neither records hands nor was counted."""
    tables = [] if file["finished"] else file.get("tables", [])
    return {
        name
        for table in tables
        if not (table["records_hands"] or table["counted"])
        for name in table["match"]["players"] + table["match"].get("newcomers", [])
    }


def without_notes(rows):
    return [{heading: cell for heading, cell in row.items() if heading != "Notes"} for row in rows]


def tournament(name):
    return next(each for each in TOURNAMENTS if each["name"] == name)


def totals(browser, table):
    return [total for _name, total in browser.score(table)["totals"]]


@pytest.fixture(scope="module", params=["the data folder", "the backup"])
def server(request, tmp_path_factory):
    data = tmp_path_factory.mktemp("club")
    if request.param == "the backup":
        backup = tmp_path_factory.mktemp("stick") / "backup"
        backup.write_bytes(FILES["backup"])
        restored = run("restore", backup, "--data", data)
        assert restored.returncode == 0, restored.stderr
    else:
        old_data(data)
    with serving("--data", data) as server:
        yield server


@pytest.fixture
def empty_club(tmp_path):
    with serving("--data", tmp_path) as server:
        browser = Browser(server.url)
        browser.get(server.link)
        yield browser


@pytest.mark.slow
def test_every_table_has_its_deals_totals_history_and_links(server):
    organiser = signed_in(server)
    for match in MATCHES:
        phone = Browser(server.url)
        assert phone.join(match["code"]) == match["link"]
        assert phone.score(match["link"]) == phone.score(match["spectators"]) == match["score"]
        assert phone.history(match["link"])[-len(match["history"]) :] == match["history"]
        record = organiser.json(f"{match['spectators']}record.json")
        assert_same_record(record, json.loads(FILES[match["record"]]))


def test_a_replaced_link_stays_dead(server):
    phone = Browser(server.url)
    assert phone.visitor.get(server.url + SHOWN["replaced"]["link"]).status == 404
    with pytest.raises(AssertionError, match="/join/"):
        phone.join(SHOWN["replaced"]["code"])


def test_every_tournament_has_its_results_and_links(server):
    organiser, stranger = signed_in(server), Browser(server.url)
    for shown in TOURNAMENTS:
        assert shown["name"] in organiser.text(shown["desk"])
        assert shown["name"] in stranger.text(shown["public"])
        standings = stranger.text(f"{shown['public']}standings/")
        assert all(row["Player"].lstrip("'") in standings for row in shown["standings"])
        assert_same_tournament(organiser, shown["desk"], shown["public"], shown)


def test_every_season_has_its_table(server):
    stranger = Browser(server.url)
    for season in SHOWN["seasons"]:
        assert season["name"] in stranger.text(season["public"])
        assert stranger.rows(f"{season['public']}table.csv") == season["table"]


def test_the_club_has_its_organisers_players_and_choices(server):
    for name, password in SHOWN["passwords"].items():
        organiser = Browser(server.url)
        organiser.sign_in(name, password)
        assert path(organiser.get("/organiser/")) == "/organiser/"
    for page, name in SHOWN["regulars"].items():
        assert name in organiser.text(page)
    assert SHOWN["removed_name"] not in organiser.text("/organiser/regulars/") + organiser.text(
        "/organiser/log/"
    )
    assert SHOWN["club"] in organiser.text("/")
    assert organiser.get(SHOWN["logo"]).body.startswith(b"\x89PNG")
    assert SHOWN["house_rules"] in organiser.text("/organiser/house-rules/")
    assert SHOWN["set_up"] in organiser.text("/organiser/set-ups/")


@pytest.mark.slow
def test_play_goes_on_after_the_upgrade(tmp_path):
    with serving("--data", old_data(tmp_path)) as server:
        phone, organiser = Browser(server.url), signed_in(server)

        # The last deal that the release saved was 11, 22, 33.
        table = TABLES["mended"]
        before = totals(phone, table)
        phone.undo(table)
        assert totals(phone, table) == [before[0] - 11, before[1] - 22, before[2] - 33]
        phone.enter_deal(table, [12, 22, 30])
        assert totals(phone, table) == [before[0] + 1, before[1], before[2] - 3]

        assert path(phone.submit(phone.get(TABLES["finished"]), "rematch")) == TABLES["rematch"]

        before = totals(phone, TABLES["freezeout"])
        phone.enter_deal(TABLES["freezeout"], [-100, 0, 100])
        assert totals(phone, TABLES["freezeout"]) == [before[0] - 100, before[1], before[2] + 100]

        swiss = tournament("Swiss between rounds")
        draw = organiser.submit(organiser.get(swiss["desk"]), "/draw/")
        organiser.submit(draw, "/publish/")
        played = organiser.json(f"{swiss['desk']}tournament.json")
        first, second = ([set(table["seats"]) for table in each["tables"]] for each in played["rounds"])
        assert len(second) == 2
        assert not any(pair in first for pair in second)


def test_every_match_record_scores_the_same(tmp_path):
    files = [tmp_path / Path(match["record"]).name for match in MATCHES]
    for file, match in zip(files, MATCHES, strict=True):
        file.write_bytes(FILES[match["record"]])
    scored = run("score", "--json", *files)
    assert scored.returncode == 0, scored.stdout
    for line, match in zip(scored.stdout.splitlines(), MATCHES, strict=True):
        # The page lists the latest deal first, and only those who were dealt in.
        now = [sorted(filter(None, deal["points"])) for deal in reversed(json.loads(line)["deals"])]
        assert now == [sorted(points for _, points in deal if points) for deal in match["score"]["deals"]]


@pytest.mark.slow
def test_every_match_record_imports(empty_club):
    for match in MATCHES:
        table = path(empty_club.upload("/import/", "record", FILES[match["record"]]))
        assert empty_club.score(table) == match["score"]


@pytest.mark.slow
def test_every_tournament_file_imports(empty_club):
    for shown in TOURNAMENTS:
        looked_over = empty_club.upload("/desk/import/", "file", FILES[shown["file"]])
        desk = empty_club.submit(looked_over, "packed")
        assert_same_tournament(empty_club, path(desk), public_link(desk), shown)

import json

from scorekeeper.cli.main import main
from tests.games.records import record, typed


def saved(folder, name, data):
    (folder / name).write_text(json.dumps(data), encoding="utf-8")
    return str(folder / name)


def test_one_bad_file_does_not_stop_the_others(tmp_path, capsys):
    files = [
        saved(tmp_path, "a", record(typed(1, None))),
        str(tmp_path),
        saved(tmp_path, "b", record(typed(3, 4))),
    ]
    assert main(["score", *files, "--json"]) == 1
    bad, folder, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert bad == {"error": {"deal": 0, "entry": None, "text": "Points are missing for Ben."}}
    assert "cannot be opened" in folder["error"]["text"]
    assert (good["totals"], good["places"], good["over"]) == ([3, 4], [2, 1], False)


def test_the_sheet_for_a_person_counts_from_one(tmp_path, capsys):
    assert main(["score", saved(tmp_path, "a", record(typed(500, -4)))]) == 0
    sheet = " ".join(capsys.readouterr().out.split())
    assert "Deal 1 (points) Anna: +500" in sheet
    assert sheet.endswith("Final score 1. Anna 500 2. Ben -4")
    assert main(["score", saved(tmp_path, "a", record(typed(1, "x")))]) == 1
    assert "Deal 1, entry 2:" in capsys.readouterr().err

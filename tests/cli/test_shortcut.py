import os
import subprocess
import sys

import platformdirs
import pytest

from scorekeeper.cli import shortcut
from scorekeeper.cli.main import main

AWKWARD = "/home/Zoé's $cards 100%"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_desktop_path", lambda: tmp_path / "Bureau")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *args, **kwargs: tmp_path / "share")


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_linux_gets_an_entry_on_the_desktop_and_in_the_menu(tmp_path):
    assert main(["shortcut", "--port", "8123", "--data", AWKWARD]) == 0
    entry = (tmp_path / "Bureau" / "scorekeeper.desktop").read_text(encoding="utf-8")
    assert f'Exec="{sys.executable}"' in entry
    assert r'''"--port" "8123" "--data" "/home/Zoé's \\$cards 100%%"''' in entry
    assert (tmp_path / "share" / "applications" / "scorekeeper.desktop").read_text(encoding="utf-8") == entry


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_the_macos_script_runs_its_command_word_for_word(tmp_path):
    script = shortcut.for_macos(tmp_path, ["printf", "[%s]", AWKWARD])
    assert subprocess.check_output([script], encoding="utf-8") == f"[{AWKWARD}]"


def test_windows_paths_are_never_part_of_the_script(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(subprocess, "run", lambda words, env, **options: calls.append((words, env)))
    shortcut.for_windows(tmp_path, [r"C:\O'Neil\python.exe", "--data", r"C:\My cards"])
    [(words, env)] = calls
    assert "O'Neil" not in " ".join(words)
    assert (env["LINK_TARGET"], env["LINK_ARGUMENTS"]) == (r"C:\O'Neil\python.exe", r'--data "C:\My cards"')
    assert (shortcut.ICONS / env["LINK_ICON"]).is_file()

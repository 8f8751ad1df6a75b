"""Times each `scorekeeper` command as a process of its own."""

import resource
from random import Random

from scorekeeper.cli.main import COMMANDS
from tests.benchmarks.everything.timings import Timing
from tests.benchmarks.night.figures import processor_seconds
from tests.benchmarks.photos import whole_table
from tests.commands import Visitor, run, serving

SEATED = 28  # players, at the usual size


def _children_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def _to_the_end(words, **options):
    start = _children_seconds()
    result = run(*words, **options)
    assert result.returncode == 0, result
    return _children_seconds() - start


def _to_the_home_page(*words):
    with serving(*words) as server:
        assert Visitor().get(f"{server.url}/").status == 200
        return processor_seconds(server)


def time_all(data, files, seed, times):
    """Gives the timings, and the names of the commands that were not timed."""
    whole_table(Random(seed)).save(photo := files / "table.jpg")
    backup, on_data, players = files / "club.backup", ["--data", data], ["--players", SEATED * times]
    lines = {
        "backup": [backup, *on_data],
        "password": ["olga", *on_data],
        "photo": [photo] * times,
        "rescore": on_data,
        "restore": [backup, *on_data],
        "roster": [files / "roster.csv"],
        "score": sorted(files.glob("*.json")),
        "seating": [*players, "--table-size", 4, "--rounds", 5, "--seed", seed],
        "seating --partners": [*players, "--rounds", 5, "--seed", seed],
        "sheet": ["--game", "belote", "-o", files / "sheet.pdf"],
        "shortcut": on_data,
    }
    # The shortcut goes on a desktop among the files.
    home = {"HOME": files, "XDG_DESKTOP_DIR": files, "XDG_DATA_HOME": files, "XDG_CONFIG_HOME": files}
    options = {"stdin": "a long new password\n", "env": {name: str(path) for name, path in home.items()}}
    seconds = {"serve": _to_the_home_page(*on_data), "demo": _to_the_home_page("demo")}
    seconds |= {name: _to_the_end([*name.split(), *words], **options) for name, words in lines.items()}
    timings = [Timing(f"scorekeeper {name}", each) for name, each in seconds.items()]
    return timings, sorted(set(COMMANDS) - set(seconds))

"""Seven-card stud: fixed-limit poker for two to eight players."""

from games.stud.game import Stud

GAME = Stud()

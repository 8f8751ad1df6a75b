"""Compiles the translations at build time, since users have no `msgfmt`."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for catalogue in Path(self.root, "scorekeeper", "locale").rglob("*.po"):
            polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))
        # An editable install reads the checkout's templates, and a copy would go stale.
        if version != "editable":
            build_data["force_include"]["templates"] = "scorekeeper/templates"

#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

from scorekeeper import folder

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
    folder.create(folder.locate())
    execute_from_command_line(sys.argv)

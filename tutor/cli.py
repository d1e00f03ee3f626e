"""The `meno` command."""

import os
import sys

from django.core.management import execute_from_command_line

from tutor import environment


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tutor.settings")
    try:
        environment.read()
    except environment.BadSetting as fault:
        sys.exit(str(fault))
    execute_from_command_line(sys.argv)

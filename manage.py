#!/usr/bin/env python
"""The same as the `meno` command."""

from tutor.cli import main

if __name__ == "__main__":
    main()

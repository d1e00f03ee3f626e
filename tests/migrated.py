"""Migrating an empty SQLite database takes seconds, so it is done once and the file is copied."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

from tests.sites import Site

ROOT = Path(__file__).parent.parent


def copy_to(path):
    """The copy is made afresh when a migration or a pinned library changes."""
    sources = [ROOT / "constraints.txt", *sorted(ROOT.glob("*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    kept = ROOT / ".pytest_cache" / f"migrated-{digest[:16]}.sqlite3"
    with FileLock(kept.with_suffix(".lock")):
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
                site = Site(Path(folder))
                site.python("from ops import database; database.migrate(); database.empty_log()")
                (site.data / "meno.sqlite3").rename(kept)
    shutil.copy(kept, path)


class MigratedSite(Site):
    def __init__(self, folder, **settings):
        super().__init__(folder, **settings)
        self.data.mkdir(mode=0o700)
        copy_to(self.data / "meno.sqlite3")

"""The product's settings, cut off from the developer's own site and model."""

import atexit
import os
import shutil
import tempfile

from tests.sites import UNCONFIGURED

_data_dir = tempfile.mkdtemp(prefix="meno-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ.update(UNCONFIGURED, MENO_DATA_DIR=_data_dir)

from tutor import environment  # noqa: E402

environment.read.cache_clear()

from tutor.settings import *  # noqa: E402, F403

# On disk, because threads that share SQLite's in-memory database fail where they should wait.
DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}  # noqa: F405
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

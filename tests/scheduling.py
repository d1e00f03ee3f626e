"""Which tests share a worker, and which start first, so that no set-up is repeated and no worker finishes late."""

import pytest
from xdist.scheduler import LoadScopeScheduling

# Longest first. The files of a group share a site or a model. Any other file is a group of its own, and comes later.
GROUPS = [
    ["journeys/"],
    ["tutor/test_school.py"],
    ["voice/", "gateway/test_speech_local.py"],
    ["tutor/test_flower.py", "tutor/test_backup.py", "tutor/test_embedded.py"],
    ["tutor/test_installed.py", "gateway/test_local_model.py"],
    ["tutor/test_commands.py"],
    ["tutor/test_permissions.py"],
]


def place_of(test_id):
    for number, group in enumerate(GROUPS):
        for position, path in enumerate(group):
            if test_id.startswith(f"tests/{path}"):
                return number, position
    return len(GROUPS), 0


class ByGroup(LoadScopeScheduling):
    def _split_scope(self, nodeid):
        number, _ = place_of(nodeid)
        return GROUPS[number][0] if number < len(GROUPS) else nodeid.partition("::")[0]


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    yield
    items.sort(key=lambda item: place_of(item.nodeid))


def pytest_xdist_make_scheduler(config, log):
    config.option.loadscopereorder = False  # it would put the files with the most tests first
    return ByGroup(config, log)

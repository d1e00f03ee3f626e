import pytest

from tests.script import Script
from tests.scripted_server import ScriptedServer
from tests.sites import Site


@pytest.fixture
def script():
    with ScriptedServer() as server:
        yield Script(server)


@pytest.fixture
def site(tmp_path, script):
    with Site(tmp_path, OPENAI_BASE_URL=script.url) as site:
        yield site

import pytest

from tests import services
from tests.migrated import MigratedSite
from tests.script import Script
from tests.scripted_server import ScriptedServer
from tests.sites import QUICK_SIGN_IN


@pytest.fixture(autouse=True)
def no_list_of_models(monkeypatch):
    """The admins' overview asks the model's server for one, and many of these tests have no server."""
    monkeypatch.setattr("ops.doctor.model_health.shutdown_dates", lambda server: None)


@pytest.fixture
def script():
    with ScriptedServer() as server:
        yield Script(server)


@pytest.fixture
def site(tmp_path, script):
    with MigratedSite(tmp_path, OPENAI_BASE_URL=script.url, **QUICK_SIGN_IN) as site:
        yield site


@pytest.fixture(scope="package")
def postgresql():
    with services.postgresql() as server:
        yield server


@pytest.fixture(scope="package")
def embedded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with ScriptedServer() as server, MigratedSite(folder, OPENAI_BASE_URL=server.url, **QUICK_SIGN_IN) as site:
        site.add_all(ana="student", ben="student", head="admin")
        site.serve()
        yield site, Script(server)

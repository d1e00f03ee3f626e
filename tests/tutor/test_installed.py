"""Meno away from its checkout, and with the model that it runs itself."""

import re
import subprocess
import sys

from tests.migrated import MigratedSite
from tests.sites import BIN, Site, Visitor, eventually, frames_until
from tutor.environment import CHECKOUT


def test_a_wheel_serves_a_whole_turn_with_its_templates_and_static_files(tmp_path, script):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=CHECKOUT, check=True
    )
    installed = tmp_path / "installed"
    install = [BIN / "uv", "pip", "install", "--no-deps", "--python", sys.executable, "--target", installed]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)

    with Site(tmp_path, bin_dir=installed / "bin", OPENAI_BASE_URL=script.url, PYTHONPATH=str(installed)) as site:
        assert site.run("shell", "-v0", "-c", "import tutor; print(tutor.__file__)").stdout.startswith(str(installed))
        site.add("ana", "student")
        site.serve()
        ana = Visitor(site.url, "ana")
        chat = ana.send("hello")
        eventually(lambda: ana.replies(chat))
        assets = re.findall(r'"(/static/[^"]+)"', ana.http.get(chat).text)
        assert {ana.http.get(asset).status_code for asset in assets} == {200}


def test_a_real_turn_on_the_smallest_local_model(tmp_path):
    with MigratedSite(tmp_path, OPENAI_BASE_URL="", MENO_MODEL="HuggingFaceTB/SmolLM2-135M-Instruct") as site:
        site.add("ana", "student")
        site.serve()
        ana = Visitor(site.url, "ana")
        chat = ana.send("Why do we have seasons?")  # sent while the model gets ready, so it waits
        with ana.listen(chat) as listener:
            frames_until(listener, 'data-status="done"', seconds=900)

        assert len(ana.replies(chat)[0].split()) >= 2
        assert "small trial model" in ana.http.get(chat).text
        assert site.query("SELECT 1 FROM school_usage WHERE kind = 'reply'")


def test_make_installs_the_extras_that_each_target_needs():
    def extras(target):
        planned = subprocess.check_output(["make", "--dry-run", "--always-make", target], cwd=CHECKOUT, text=True)
        return set(re.findall(r"-e '\.\[([^]]*)\]'", planned))

    assert (extras("run"), extras("lint")) == ({"python,voice"}, {"dev"})

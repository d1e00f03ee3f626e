"""A sample site, as each release stored it. Never make a file again to pass a test: schools hold files like these."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.sites import Site, Visitor

HERE = Path(__file__).parent
DJANGOS_OWN = ("admin.", "auth.", "contenttypes.")
NOW_JOBS = ("mail_due_at", "draft_due_at")  # test_open_jobs.py follows these into their rows


def tables(backup):
    with ZipFile(backup) as archive:
        return {
            name: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in archive.read(f"tables/{name}.jsonl").splitlines()
            ]
            for name, table in json.loads(archive.read("manifest.json"))["tables"].items()
            if not name.startswith(DJANGOS_OWN)
        }


def check_nothing_is_lost(site, backup, *, opened_by):
    again = site.folder / "again.zip"
    site.python(f"from django.core.management import call_command as run; run(*{opened_by}); run('backup', '{again}')")
    after = tables(again)
    for name, rows in tables(backup).items():
        assert rows, name
        kept = [{column: row[column] for column in row if column not in NOW_JOBS} for row in rows]
        assert [{column: row[column] for column in kept[0]} for row in after[name]] == kept, name
    with ZipFile(backup) as archive:
        files = [name for name in archive.namelist() if name.startswith(("uploads/", "secret-key"))]
        assert [(site.data / name).read_bytes() for name in files] == [archive.read(name) for name in files]


def check_pages_open(site, backup):
    before = tables(backup)
    site.serve()
    student, admin = Visitor(site.url, "sample.kim"), Visitor(site.url, "sample.admin")
    assert "Likes one step at a time" in student.http.get("/learner/").text
    assert student.http.get(f"/pictures/{before['chats.picture'][0]['id']}/").content.startswith(b"\xff\xd8")
    if rounds := before.get("practice.round"):
        assert "Capital cities" in student.http.get(f"/practice/rounds/{rounds[-1]['id']}/").text
    pages = [f"/chats/{each['id']}/{page}" for each in before["chats.chat"] for page in ("", "analysis/")]
    for each in before["classrooms.classroom"]:
        pages += [f"/classrooms/{each['id']}/{page}" for page in ("", "report/", "learning/", "notes/", "students/")]
    for each in before["classrooms.assignment"]:
        pages.append(f"/classrooms/{each['classroom_id']}/assignments/{each['id']}/")
    assert [page for page in pages if admin.http.get(page).status_code != 200] == []


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_a_backup_comes_back_whole_and_opens(tmp_path, release):
    backup = HERE / f"sample-site-{release}.zip"
    with Site(tmp_path) as site:
        check_nothing_is_lost(site, backup, opened_by=["restore", str(backup)])
        check_pages_open(site, backup)


def test_a_data_folder_is_upgraded_whole(tmp_path):
    """Release 0.1.0 made this folder, by restoring its own backup."""
    with Site(tmp_path) as site, ZipFile(HERE / "sample-data-folder-0.1.0.zip") as folder:
        folder.extractall(site.data)
        check_nothing_is_lost(site, HERE / "sample-site-0.1.0.zip", opened_by=["migrate"])

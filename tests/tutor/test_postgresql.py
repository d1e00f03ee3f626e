from tests import services
from tests.sites import Site

LOSES_ITS_CONNECTIONS = """
import psycopg, os
from django.db import connection
from tutor.postgresql import base

def server_process():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        [(pid,)] = cursor.fetchall()
    connection.close()
    return pid

base.TRUST_FOR = 0
before = server_process()
with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as other:
    other.execute(
        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
print(server_process() != before)
"""


def test_a_connection_that_died_in_the_pool_is_not_lent(tmp_path, postgresql):
    with Site(tmp_path, DATABASE_URL=services.new_database(postgresql, "pooled")) as site:
        assert site.python(LOSES_ITS_CONNECTIONS).strip() == "True"

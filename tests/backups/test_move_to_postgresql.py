import gzip

import pytest

from tests.backups.facts import RELEASED
from tests.backups.files import rows_in, touchmove
from tests.processes.test_server_set_up import services  # noqa: F401
from tests.servers import Visitor, running


@pytest.mark.services
def test_an_installation_moves_from_sqlite_to_postgresql_while_both_serve(tmp_path, services):  # noqa: F811
    laptop, server, postgresql = tmp_path / "laptop", tmp_path / "server", services["DATABASE_URL"]
    (laptop / "data").mkdir(parents=True)
    server.mkdir()
    database = gzip.decompress((RELEASED / "1" / "touchmove.sqlite3.gz").read_bytes())
    (laptop / "data" / "touchmove.sqlite3").write_bytes(database)

    def run(folder, *arguments, **environment):
        done = touchmove(folder / "data", *arguments, **environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with running(laptop, "serve", "--port", "0") as web:
        standings = Visitor(web.url).get("/tournaments/6/standings/")
        run(laptop, "backup", tmp_path / "moved")

    # Without a worker, nothing but the restore changes the database.
    with running(server, "serve", "--port", "0", **services) as web:
        visitor = Visitor(web.url)
        visitor.set_up_an_event(web.setup_link)
        assert "before-restore" in run(server, "restore", tmp_path / "moved", "--replace", **services)
        run(server, "backup", tmp_path / "arrived", DATABASE_URL=postgresql)
        assert rows_in(tmp_path / "arrived") == rows_in(tmp_path / "moved")
        assert "Lantern" not in visitor.get("/")
        assert visitor.get("/tournaments/6/standings/").split("<tbody")[1] == standings.split("<tbody")[1]

        # Every sequence must be past the rows that came.
        run(server, "export-event", "5", tmp_path / "event", **services)
        said = run(server, "import-event", tmp_path / "event", "--owner", "arbiter@demo.invalid", **services)
        assert f"/events/{len(rows_in(tmp_path / 'moved')['tournaments.event']) + 1}/" in said

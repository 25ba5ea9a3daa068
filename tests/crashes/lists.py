"""A player list that is uploaded to a running site."""

from datetime import UTC, datetime

from tests.fide_lists import Listed, combined_text
from tests.servers import wait_for


class Upload:
    """Everyone's rating differs from that in the list before."""

    def __init__(self, site):
        self.site, self.people = site, 50 if site.is_hurried else 50_000
        self.earlier = self._complete_imports()
        self.rating = 1500 + self.earlier
        people = [Listed(n, f"Listed, Number {n}", standard=self.rating) for n in range(1, self.people + 1)]
        site.visitor.upload("/lists/", combined_text(people), month=f"{datetime.now(UTC):%Y-%m}-01")
        self.job = site.last_job()

    def _complete_imports(self):
        return self.site.value("select count(*) from lists_listimport where is_complete")

    def assert_invisible(self):
        assert self._complete_imports() == self.earlier

    def assert_imported_once(self):
        site = self.site
        assert site.value("select count(*) from lists_listimport") == self._complete_imports()
        assert self._complete_imports() == self.earlier + 1
        assert site.value("select count(*) from lists_listedplayer") == self.people * (self.earlier + 1)
        current = 'select standard, count(*) from lists_listedplayer where "until" > 1e9 group by standard'
        assert site.sql(current) == [(self.rating, self.people)]
        folder = site.folder / "data/touchmove.lists"
        wait_for(lambda: not any(folder.iterdir()), "the upload and the scratch files to be removed")

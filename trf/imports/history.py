"""Old reports. Their games go straight into the ledger, so they have no event, fee, deadline or reminder."""

from collections import Counter
from copy import copy

from config.core.changelog import key_of, log
from config.core.models import User
from config.core.text import _
from ratings.ledger.matching import Finder
from ratings.ledger.models import HISTORY, Batch
from ratings.ledger.recording import Source, file_history
from ratings.ledger.versions import add_version, apply_corrections
from tournaments.crosstable import Crosstable
from tournaments.models import ReportingPeriod
from trf.desk.matching import Matching, match_table
from trf.imports.models import ImportedFile


def match_history(period: ReportingPeriod, table: Crosstable) -> Matching:
    """As for a report, but it also finds the people whom only entries or other old reports know."""
    matching = match_table(period, table, is_upload=True)
    unknown = matching.new
    finder = Finder(period.tournament.event.federation, [line.seen for line in unknown], anyone=True)
    for line in unknown:
        line.person, line.reason, line.candidates, line.likely = finder.look_up(line.seen)
    wanted = Counter(line.person or line.likely for line in matching.lines.values())
    for line in matching.undecided:  # Nobody plays twice in one event.
        line.likely = line.likely if wanted[line.likely] == 1 else None
    return matching


def file_as_history(actor: User, file: ImportedFile, matching: Matching, earlier: Batch | None) -> Batch:
    """In place of the `earlier` version. Whoever stays undecided becomes a person outside the register."""
    period = matching.period
    lines = (matching.as_proposed() if file.confirms_names else matching).lines
    places = {number: place for place, number in enumerate(lines)}
    games = [
        game._replace(white=places[game.white], black=places[game.black]) for game in matching.games[HISTORY]
    ]
    key = earlier.source if earlier else key_of(file)
    source = Source(key, str(period), "", period.tournament.event_class, period.last_day)
    players = [line.person or line.seen for line in lines.values()]
    return file_history(actor, period.tournament.event.federation, source, players, games)


def take_out(actor: User, filed: Batch, earlier: Batch | None) -> None:
    """The version that it replaced stands again. Call it with the federation locked."""
    version = copy(earlier or filed)
    version.pk, version.replaced_by, version.as_reported = None, None, None
    version._state.adding = True
    games = list((earlier.as_reported or earlier).games.order_by("pk")) if earlier else []
    apply_corrections(actor, add_version(version, games))
    log(actor, filed.federation, _("Took the games of %(title)s out of the history", title=filed.title))

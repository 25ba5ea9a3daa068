"""What an import itself says of a file. An error stops it, and a warning keeps it from being clean."""

from config.core.text import Text, _
from ratings.rules.findings import Kind, Severity

_NOTHING = Text("")


def _kind(code: str, severity: Severity, message: Text, remedy: Text = _NOTHING) -> Kind:
    return Kind(f"import-{code}", severity, message, remedy, _NOTHING)


_ERROR, _WARNING, _NOTE = Severity.ERROR, Severity.WARNING, Severity.INFO
_ASK_AGAIN = _("Ask for the file again, and upload it.")
_ENTER_CLOCK = _("On the page of this file, enter the time control or choose another list.")
_CHOOSE = _("On the page of this file, choose the event that it belongs to.")

NOT_A_REPORT = _kind("not-a-report", _NOTE, _("This is not a TRF."))
ZIP_IN_ZIP = _kind("zip-in-zip", _ERROR, _("This is a zip inside a zip. Upload it separately."))
DAMAGED = _kind(
    "damaged", _ERROR, _("This file cannot be unpacked: it is damaged, or has a password."), _ASK_AGAIN
)
ODD_PACKING = _kind(
    "odd-packing", _ERROR, _("This file is packed with an unusual method. Unpack it, and upload it again.")
)
TOO_LARGE = _kind("too-large", _ERROR, _("This file has over %(limit)s MB, so it cannot be a TRF."))
COPY = _kind("copy", _NOTE, _("This is the same file as %(name)s."))
IMPORTED = _kind("imported", _NOTE, _("This file has been accepted already, for %(name)s."))
FILED = _kind("filed", _NOTE, _("This file has been filed as history already."))
LEFT_OUT = _kind("left-out", _NOTE, _("An officer has left this file out."))
EXPIRED = _kind("expired", _NOTE, _("This file was not accepted in %(days)s days, and is removed."))
UNFILED = _kind(
    "unfiled", _NOTE, _("Its games were taken out of the history. You can upload the file again.")
)

REFUSED = _kind("refused", _ERROR, Text("%(reason)s"))
FAILED = _kind(
    "failed",
    _ERROR,
    _("Touchmove had an internal error with this file, and did not import it."),
    _("Ask the administrator to look it up in the server's log."),
)
NO_DATES = _kind(
    "no-dates",
    _ERROR,
    _("The first and last day are not clear from the file."),
    _("Enter them on the page of this file."),
)
NO_NAME = _kind(
    "no-name", _ERROR, _("The file does not name its event."), _("Enter the name on the page of this file.")
)
NO_CLOCK = _kind(
    "no-time-control", _ERROR, _("The file has no time control, so FIDE's list is not known."), _ENTER_CLOCK
)
NO_FIDE_LIST = _kind(
    "no-fide-list",
    _ERROR,
    _("The time control “%(text)s” does not show which FIDE list applies."),
    _ENTER_CLOCK,
)
NO_GAMES = _kind("no-games", _ERROR, _("The file has no games that were played."), _ASK_AGAIN)
MARKED_UNFIT = _kind("marked-unfit", _ERROR, _("The file says that it is not fit for rating."), _ASK_AGAIN)
SEVERAL = _kind("several", _ERROR, _("More than one event could be meant: %(names)s."), _CHOOSE)
UNDONE = _kind("undone", _ERROR, _("The import of this file was undone."), _CHOOSE)
GONE = _kind("gone", _ERROR, _("The event that was chosen is no longer on the desk."), _CHOOSE)
NOT_APPROVED = _kind(
    "not-approved",
    _ERROR,
    _("%(name)s is not approved for rating."),
    _("Decide on its application, and check the file again."),
)
PAIRED_HERE = _kind(
    "paired-here",
    _ERROR,
    _("%(name)s is paired here, so its arbiter generates the report here."),
    _("If this file is of another event, choose that one."),
)
NEEDS_PGN = _kind(
    "needs-pgn", _ERROR, _("%(name)s is a hybrid event, so its arbiter submits the report with the PGN file.")
)
RATED_HERE = _kind(
    "rated-here",
    _ERROR,
    _("These games are in a report of %(name)s here, so they are not filed as history too."),
    _("Leave the file out, or rate it as a correction."),
)
IN_HISTORY = _kind(
    "in-history",
    _ERROR,
    _("These games have been filed as history, as %(name)s."),
    _("To rate them, undo that import first."),
)

CORRECTS = _kind("corrects", _WARNING, _("This file replaces an earlier version of %(name)s."))
OTHER_NAME = _kind(
    "other-name", _WARNING, _("The file has another name than the registration, %(name)s. Check the match.")
)
SAME_GAMES = _kind(
    "same-games", _WARNING, _("%(name)s was imported with the same games and results, but with other dates.")
)
RIVAL = _kind(
    "rival",
    _WARNING,
    _("%(name)s seems to be a report of the same event."),
    _("Accept the later version, and leave the other one out."),
)
OLD = _kind(
    "old",
    _WARNING,
    _("The event ended more than three months ago, so it may have been rated already."),
    _("If it has, file it as history."),
)
NOT_OVER = _kind("not-over", _WARNING, _("The event has not ended, or the file lacks some of its rounds."))
ABROAD = _kind("abroad", _WARNING, _("The file names another host federation: %(code)s."))
LACKS_IDS = _kind(
    "lacks-ids",
    _WARNING,
    _("Some players have no FIDE ID, so the report is only submitted."),
    _("Enter their IDs under New IDs, and accept it then."),
)
UNDECIDED = _kind(
    "undecided", _WARNING, _("Some players may be in your register already, but no ID confirms it.")
)
OTHER_PERSON = _kind(
    "other-person", _WARNING, _("The ID of %(name)s belongs to %(holder)s in your register. Check it.")
)
NONE_COUNT = _kind("none-count", _WARNING, _("No game counts for %(name)s."))

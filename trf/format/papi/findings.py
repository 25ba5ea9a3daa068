"""What reading and writing a Papi file can find."""

from config.core.text import Text, _
from ratings.rules.findings import Kind, Severity

ERROR, WARNING, INFO = Severity
_CORRECT_IT = _("Correct it in the program that made the file, and save the file again.")
_NOTHING_TO_DO = _("You do not need to do anything.")


def _kind(code: str, severity: Severity, message: Text, remedy: Text = _NOTHING_TO_DO) -> Kind:
    return Kind(f"papi-{code}", severity, message, remedy, _("Papi's file format"))


UNREADABLE = _kind(
    "unreadable", ERROR, _("%(reason)s"), _("Save the tournament again in Papi, and use that file.")
)
NOT_PAPI = _kind(
    "other-database",
    ERROR,
    _("This is an Access database, but not a Papi tournament: it has no %(name)s."),
    _("Choose the tournament's own file, whose name ends in .papi."),
)
NO_PLAYERS = _kind("no-players", ERROR, _("The Papi file has no players."), _("Enter the players first."))
BAD_SETTING = _kind(
    "setting-invalid", ERROR, _("The setting %(name)s of the Papi file cannot be “%(text)s”."), _CORRECT_IT
)
BAD_KEY = _kind("row-invalid", ERROR, _("The row of %(name)s has no number (Ref) of its own."), _CORRECT_IT)
BAD_ROUND = _kind(
    "round-invalid",
    ERROR,
    _("Round %(round)s of %(name)s is impossible: colour “%(colour)s”, opponent %(ref)s, result %(result)s."),
    _CORRECT_IT,
)
READ = _kind(
    "read",
    INFO,
    _("This is a Papi file. It has no start numbers, so players are numbered by rating, title and name."),
    _("Addresses, telephone numbers, e-mail addresses, comments and payments are not read."),
)
VALUE_LEFT_OUT = _kind(
    "value-left-out", WARNING, _("%(name)s: “%(text)s” cannot be a %(column)s, and is left out."), _CORRECT_IT
)
DATE_LEFT_OUT = _kind(
    "date-left-out", WARNING, _("“%(text)s” in %(name)s is not a date like 31/12/2026."), _CORRECT_IT
)
LATER_GAMES = _kind(
    "games-after-last-round",
    WARNING,
    _("Round %(round)s has games, but the tournament ends with round %(last)s. They are left out."),
    _("If they count, raise the number of rounds in Papi."),
)
ACCELERATED = _kind(
    "acceleration",
    WARNING,
    _("The file uses Papi's pairing method “%(name)s”, which Touchmove does not have."),
    _("Its pairings are kept. Further rounds are paired by the Dutch system, without acceleration."),
)
TIEBREAK_LEFT_OUT = _kind(
    "tiebreak-left-out",
    WARNING,
    _("Touchmove does not have Papi's tie-break “%(name)s”."),
    _("Players on equal points may be in another order than in Papi."),
)
OTHER_TIEBREAKS = _kind(
    "tiebreaks-differ",
    INFO,
    _("Touchmove calculates the tie-breaks by FIDE's current rules, and Papi by older ones."),
    TIEBREAK_LEFT_OUT.remedy,
)
STORED_AS_TRF = _kind(
    "stored-as-trf",
    INFO,
    _("The Papi file is stored as a TRF, which FIDE takes and which holds no contact details."),
)
UNDATED = _kind(
    "rounds-undated",
    WARNING,
    _("The Papi file does not date every round, so it is stored as TRF16, without licence numbers."),
    _("If the event counts for a national list, enter the dates of the rounds in Papi, and send it again."),
)

UNTRIED = _kind(
    "untried",
    WARNING,
    _("Nobody has yet opened a Papi file from Touchmove in Papi, or sent one to the FFE."),
    _("Upload it yourself, and check the players and standings that the FFE's site then shows."),
)
SHORTENED = _kind(
    "text-rewritten",
    INFO,
    _("“%(text)s” is written as “%(value)s”."),
    _("Papi's fields have fixed lengths, and do not take every character."),
)
NO_LICENCE = _kind(
    "licence-missing",
    WARNING,
    _("%(name)s has no FFE licence number in the file."),
    _("Enter it as the national ID, like K12345. A player of another federation may have none."),
)
NO_REFERENCE = _kind(
    "reference-missing",
    WARNING,
    _("The FFE's own reference is not known for every licensed player. Players without one: %(count)s."),
    _(
        "They get a stand-in, and the FFE's site may not recognise them. The references come from an "
        "imported Papi file or, for an approved event, from the FFE's player base."
    ),
)
WRITTEN_AS = _kind(
    "system-differs",
    WARNING,
    _("Papi has no known way to name the system “%(name)s”, so the file says “%(value)s”."),
    _("All games are in the file. Check how the FFE's site shows them."),
)
ABSENCES_LEFT_OUT = _kind(
    "absences-left-out",
    INFO,
    _("Absences and withdrawals are left out for the rounds that are not paired yet."),
    _("The FFE's site is reported to show them wrongly. If you continue in Papi, enter them there."),
)
CORRECTED = _kind(
    "corrected-results",
    INFO,
    _("The file has the results as corrected for rating, so its points can differ from the standings."),
)

"""French. The styles are explained in the English module."""

from django.conf.locale.en_GB import formats as _english

DAY_STYLE = "j N Y"
LONG_DAY_STYLE = "j F Y"
FULL_DAY_STYLE = "l j F Y"
DAY_MONTH_STYLE = "j N"
LONG_DAY_MONTH_STYLE = "j F"
WEEKDAY_STYLE = "D j N"
WEEKDAY_YEAR_STYLE = "D j N Y"
LONG_WEEKDAY_STYLE = "l j F"
MONTH_STYLE = "F Y"
SHORT_MONTH_STYLE = "N Y"
MONTH_NAME_STYLE = "F"
SHORT_MONTH_NAME_STYLE = "N"
TIME_STYLE = "H:i"
MOMENT_STYLE = "j N Y, H:i"
MOMENT_ZONE_STYLE = "j N Y, H:i e"
SHORT_MOMENT_STYLE = "j N, H:i"
SHORT_MOMENT_ZONE_STYLE = "j N, H:i e"
DIGITS_STYLE = "d/m/Y"

DATE_FORMAT = DAY_STYLE
# A form holds and takes the same values in every language.
DATE_INPUT_FORMATS = _english.DATE_INPUT_FORMATS
DATETIME_INPUT_FORMATS = _english.DATETIME_INPUT_FORMATS

COLON = "\N{NO-BREAK SPACE}:"
FIRST_OF_MONTH = r"j\e\r"  # In place of "j" in a style.

# In this order. Both new words are masculine like the old ones, but begin with a consonant.
_NEEDS_DE = "[Ll]istes?|[Rr]apports?|[Vv]ariation|[Pp]révisions?|[Éé]cart|[Tt]ranche|[Mm]oyenne|points?"
SPORT_WORDS = {
    "draughts": (
        (r"Éch\.", "Dam."),
        (r"\béchiquier", "damier"),
        (r"\bÉchiquier", "Damier"),
        (rf"\b({_NEEDS_DE}) Elo\b", r"\1 de rating"),
        (r"\b([Cc]alcul|responsable|historique|ordre) Elo\b", r"\1 du rating"),
        (r"\b([LlDdSsCc]es|[Dd]eux|derniers|leurs|vos) Elo\b", r"\1 ratings"),
        (r"\bElo(?= (\w+és|\w+aux|issus)\b)", "Elos"),
        (r"(^|[.?!] )Elo(s?)\b", r"\1Rating\2"),
        (r"\bElo(s?)\b", r"rating\1"),
        (r"\bà l’(?=damier|rating)", "au "),
        (r"\bÀ l’(?=damier|rating)", "Au "),
        (r"\bde l’(?=damier|rating)", "du "),
        (r"\b([LlDd])’(?=damier|rating)", r"\1e "),
        (r"\b([Cc]e)t (?=damier|rating)", r"\1 "),
        (r"\b([Nn]ouve)l (?=damier|rating)", r"\1au "),
    )
}

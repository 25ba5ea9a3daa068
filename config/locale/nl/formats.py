"""Dutch. The styles are explained in the English module."""

from django.conf.locale.en_GB import formats as _english

DAY_STYLE = "j b Y"
LONG_DAY_STYLE = "j F Y"
FULL_DAY_STYLE = "l j F Y"
DAY_MONTH_STYLE = "j b"
LONG_DAY_MONTH_STYLE = "j F"
WEEKDAY_STYLE = "D j b"
WEEKDAY_YEAR_STYLE = "D j b Y"
LONG_WEEKDAY_STYLE = "l j F"
MONTH_STYLE = "F Y"
SHORT_MONTH_STYLE = "b Y"
MONTH_NAME_STYLE = "F"
SHORT_MONTH_NAME_STYLE = "b"
TIME_STYLE = "H:i"
MOMENT_STYLE = "j b Y, H:i"
MOMENT_ZONE_STYLE = "j b Y, H:i e"
SHORT_MOMENT_STYLE = "j b, H:i"
SHORT_MOMENT_ZONE_STYLE = "j b, H:i e"
DIGITS_STYLE = "d-m-Y"

UNDER_AGE_WORDS = ("O", "ONDER")  # O14 is under 14, where an English O50 is over 50.
# De Vries is filed under V.
SURNAME_PREFIXES = (
    *("van der", "van den", "van de", "van het", "van 't", "van ’t", "van t", "van ter", "van", "v.d."),
    *("v/d", "vd", "von der", "von", "in 't", "in ’t", "in het", "in de", "in den", "in der", "op de"),
    *("op den", "op het", "op 't", "op ’t", "op ten", "aan de", "aan den", "aan het", "uit de", "uit den"),
    *("uit het", "de la", "de", "den", "der", "het", "'t", "’t", "te", "ten", "ter", "du", "le", "la"),
    *("da", "el"),
)

DATE_FORMAT = DAY_STYLE
# A form holds and takes the same values in every language.
DATE_INPUT_FORMATS = _english.DATE_INPUT_FORMATS
DATETIME_INPUT_FORMATS = _english.DATETIME_INPUT_FORMATS

"""Pure: turns a time control in everyday words into the notation that `parse_time_control` reads."""

import re
from decimal import Decimal

_END = r"(?![^\W\d])\.?"  # Of a word. Digits may follow, as in 1h30.
_MINUTES = rf"(?:minut(?:e[ns]?|ter)?|minuut|mins?|mn|dakika|dk){_END}"
_SECONDS = rf"(?:second(?:e[ns]?|s)?|secs?|sekund(?:er)?|sek|saniye|sn){_END}"
_HOURS = rf"(?:hours?|hrs?|h|uur|u|heures?|timer?|t|saat|sa){_END}"
_A_MOVE = r"(?:(?:per|par|pr\.?|a|/) ?(?:move|zet|coup|træk|hamle)|hamle başına)"


def _in_minutes(found: re.Match[str]) -> str:
    minutes = 60 * Decimal(found[1].replace(",", ".")) + int(found[2] or 0)
    return f"{minutes.normalize():f}"


def in_notation(typed: str) -> str:
    """So "1 uur 20 min + 1 min per zet" is 80 min + 60. What it does not know stays as it is."""
    text = re.sub(_A_MOVE, "", typed, flags=re.IGNORECASE)
    text = re.sub(r"^(\d+),5(?!\d)", r"\1.5", text)  # Elsewhere a comma divides periods.
    text = re.sub(rf"(?<=\d) ?{_MINUTES}", " min", text, flags=re.IGNORECASE)
    text = re.sub(rf"(?<=\d) ?{_SECONDS}", " s", text, flags=re.IGNORECASE)
    # After a plus, hours or many minutes are a further period and no increment, so they stay and are refused.
    hours = rf"(?<![\d.+])(?<!\+ )(\d\d?(?:\.\d\d?)?) ?{_HOURS}(?: ?(\d\d?)(?!\d))?"
    text = re.sub(hours, _in_minutes, text, flags=re.IGNORECASE)
    return re.sub(r"\+ *([12]) min\b", lambda found: f"+ {60 * int(found[1])}", text)

"""Membership and licence numbers, which every federation writes in its own way."""

import re

from ratings.rules.names import name_key

# What people write who have none. Two of them are not one person.
_NO_NUMBER = re.compile(
    r"0*|x+|n[ao]?|non[ea]?|nil|null|new|unknown|pending|requested|appliedfor|tb[acd]|not?(yet|known|amember)"
    r"|nee|nvt|geen|nieuw|onbekend|aangevraagd|aucune?|nc|encours|nouveau|inconnue?|nej|ingen|ny|ukendt"
    r"|nein|keine?|neu|unbekannt|beantragt|ningun[oa]|notengo|sn|nuev[oa]|pendiente|entramite"
    r"|nao|nenhuma?|naotenho|sem|nov[oa]|pendente|yok|hayir|yeni"
)


def national_id_or_blank(text: str) -> str:
    """Blank for “-”, “0”, “n/a” and the like."""
    return "" if _NO_NUMBER.fullmatch(name_key(text).replace(" ", "")) else text

"""Bank accounts, payment links, and the QR code that fills in a SEPA transfer."""

import re
from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _
from segno.helpers import make_epc_qr

validate_link = URLValidator(["https"], message=_("Give the whole address, beginning with https://."))


def validate_iban(iban: str) -> None:
    """ISO 13616: with its first four characters moved to the end, it leaves 1 when divided by 97."""
    if not re.fullmatch(r"[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}", iban):
        raise ValidationError(
            _("An IBAN has 15 to 34 letters and digits, and begins with a country code and two digits.")
        )
    if int("".join(str(int(each, 36)) for each in iban[4:] + iban[:4])) % 97 != 1:
        raise ValidationError(_("The check digits do not fit this IBAN. Look for a typing mistake."))


def in_groups(iban: str) -> str:
    return " ".join(re.findall(".{1,4}", iban))


def is_euro(currency: str) -> bool:
    return currency.casefold() in ("eur", "euro", "euros", "€")


def transfer_reference(family_name: str, given_name: str, event: str) -> str:
    """Within SEPA's 140 characters. It keeps a part of each name, which tells a family's entries apart."""
    given = given_name[: max(30, 88 - len(family_name))]
    name = ", ".join(filter(None, (family_name[: 88 - len(given)], given)))
    return f"{name} - {event[: min(60, 120 - len(name))]}"


def transfer_code(*, holder: str, iban: str, amount: Decimal, reference: str) -> str | None:
    """An EPC QR code as a data URI. None if the texts do not fit into its 331 bytes."""
    try:
        code = make_epc_qr(holder, iban, amount, text=reference, encoding="utf-8")
    except ValueError:
        return None
    return str(code.svg_data_uri(light="#fff", omitsize=True))

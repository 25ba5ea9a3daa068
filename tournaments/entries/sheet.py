"""Pure: a sheet of entries."""

import re

from config.core.sheets.reading import Column
from config.core.sheets.values import BadValue, text_up_to, words_of, yes_or_no
from config.core.text import _
from ratings import people_sheet
from tournaments.crosstable import MAX_ROUNDS


def _address(cell: str) -> str:
    """The first, if there are several."""
    found = re.search(r"[\w.+'%-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63}){1,3}", cell[:400])
    if not found or len(found[0]) > 254:
        raise BadValue(_("Write an address such as name@example.org."))
    return found[0]


def _rounds(cell: str) -> list[int]:
    rounds = sorted({int(number) for number in re.findall(r"[0-9]{1,4}", cell)} - {0})
    is_clear = rounds or words_of(cell) in ("geen", "keine", "aucun", "ingen", "yok") or not yes_or_no(cell)
    if max(rounds, default=0) > MAX_ROUNDS or not is_clear:
        raise BadValue(_("Write the numbers of the rounds, as in 1, 4."))
    return rounds


def _is_paid(cell: str) -> bool:
    """An amount or a date says so too."""
    return bool(re.search(r"[1-9]", cell)) if re.search(r"\d", cell) else yes_or_no(cell)


ENTRY_COLUMNS = (
    *people_sheet.NAME_COLUMNS,
    people_sheet.FIDE_ID,
    people_sheet.RATING,
    people_sheet.BIRTH,
    people_sheet.SEX,
    people_sheet.TITLE,
    people_sheet.FEDERATION,
    people_sheet.NATIONAL_ID,
    people_sheet.NATIONAL_RATING,
    people_sheet.CLUB,
    Column(
        "email",
        _("E-mail"),
        "e?(mail|post)a?(address|adres|adresse)?|courriel|(adresse)e?mail|correo(electronico)?",
        _address,
        r"\S+@\S+",
    ),
    Column(
        "phone",
        _("Phone"),
        "(tel|phone|telephone|telefoon|telefon|telefono|mobile?|mobiel|portable|movil|handy|gsm|tlf)(number|nummer|nr|no)?",
        text_up_to(30),
    ),
    Column(
        "section",
        _("Section"),
        "section|sectie|sektion|seccion|gro[eu]p|groupe|gruppe|grupo?",
        text_up_to(80),
    ),
    Column("byes", _("Byes"), "byes?(rounds?|ronde)?|(requested|halfpoint)byes?|freilos", _rounds),
    Column("is_paid", _("Paid"), "paid|betaald|paye|regle|betalt|bezahlt|pagado|odendi", _is_paid),
)

"""Pure: a sheet of entries."""

import re
from dataclasses import replace

from config.core.sheets.reading import Column
from config.core.sheets.values import BadValue, text_up_to, whole_number, words_of
from config.core.text import _
from ratings import people_sheet
from tournaments.entries.sheet_cells import byes_reader, read_byes, read_paid
from tournaments.team_rules import MAX_SQUAD


def _address(cell: str) -> str:
    """The first, if there are several."""
    found = re.search(r"[\w.+'%-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63}){1,3}", cell[:400])
    if not found or len(found[0]) > 254:
        raise BadValue(_("Write an address such as name@example.org."))
    return found[0]


ENTRY_COLUMNS = (
    *people_sheet.NAME_COLUMNS,
    people_sheet.FIDE_ID,
    people_sheet.RATING,
    people_sheet.BIRTH,
    people_sheet.SEX,
    people_sheet.TITLE,
    people_sheet.WOMEN_TITLE,
    people_sheet.FEDERATION,
    people_sheet.NATIONAL_RATING,
    people_sheet.NATIONAL_ID,
    people_sheet.CLUB,
    Column(
        "email",
        _("E-mail"),
        "e?(mail|post)a?(address|adres|adresse)?|courriel|(adresse|enderecode|contact)e?mail"
        "|(direccionde)?correo(electronico)?|correio(ele[c]?tronico)?|epostaadresi",
        _address,
        r"\S+@\S+",
    ),
    Column(
        "phone",
        _("Phone"),
        "(contact|cell|mobile|numerode)?(tel|phone|telephone|telefoon|telefon[oe]?|mobile?|mobiel|portable|movil"
        "|handy|gsm|tlf|telemovel|celular|whatsapp)(number|nummer|nr|no)?",
        text_up_to(30),
    ),
    Column(
        "section",
        _("Section"),
        "section|sectie|sektion|seccion|secc?ao|gro[eu]p|groupe|gruppe|grupo?",
        text_up_to(80),
    ),
    Column(
        "byes",
        _("Byes"),
        r"(requested|halfpoint)?(byes?|freilose?|folgas?|descansos?)(request(s|ed)?)?(in|for)?"
        r"(rounds?|rondes?|runden?|rondas?|rodadas?|rd?)?\d{0,2}|(round|rd?)\d\d?bye",
        read_byes,
        combine=lambda some, more: sorted({*some, *more}),
        reader_for=byes_reader,
    ),
    Column(
        "is_paid",
        _("Paid"),
        "(entry)?(fee|amount|has)?paid|betaald|voldaan|paye|(inscription)?reglee?|betalt|bezahlt|pagad[oa]|pago"
        "|odendi|payment(status|received)|startgeldbezahlt",
        read_paid,
        vague_headings="payment|betaling|paiement|zahlung|pagamento|odeme",
        must_agree=True,
    ),
)

RESERVE = 1000  # A reserve's place is this and their number, so that they come after the boards.
_RESERVE = re.compile(
    r"(?:r|res|reserves?|reserva|sub|substitute|ersatz|remplacante?|suplente|yedek) ?(\d\d?)?"
)


def _read_board(cell: str) -> int:
    if reserve := _RESERVE.fullmatch(words_of(cell)):
        return RESERVE + int(reserve[1] or 0)
    try:
        number = whole_number(re.sub(r"(?i)^(board|bord|brett|bd|b)\.? ?", "", cell))
    except BadValue:
        number = 0
    if not 1 <= number <= MAX_SQUAD:
        raise BadValue(_("Write the board's number, or R for a reserve."))
    return number


_MORE_HEADINGS = {
    "section": "division|divisie",
    "club": "(school|schule|ecole|skole|escuela|colegio|escola|okul)(name|naam)?",
}
TEAM_ENTRY_COLUMNS = (
    *(
        replace(each, headings=f"{each.headings}|{more}") if (more := _MORE_HEADINGS.get(each.key)) else each
        for each in ENTRY_COLUMNS
    ),
    Column(
        "team",
        _("Team"),
        "(nomdel?|nombredel|nomeda)?(team|equip[aeo]|mannschafts?|ploeg|squadra|takim|hold)(name|naam|navn|adi)?",
        text_up_to(100),
    ),
    Column(
        "board",
        _("Board"),
        "(board|bo|bd|bord|brett|braet|echiquier|damier|tablero|tabuleiro|masa)(order|number|nummer|no|nr)?",
        _read_board,
    ),
)

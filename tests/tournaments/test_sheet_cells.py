"""Payments and byes as organisers write them."""

import pytest

from config.core.sheets.values import BadValue
from tournaments.entries.sheet_cells import read_byes, read_paid

PAID = (
    "yes|Y|x|✓|✅|TRUE|1|25|€25,00|25.00 EUR|£25|R$ 50|25€|Paid|paid 25|paid on 12/3|Yes (cash)|paid in full"
    "|2026-03-12|12/03/2026|12/3|12 March|12-Mar|yes, paid|betaald op 3 maart"
    "|ja|payé par chèque|oui|bezahlt"
    "|sí|pagado|pago|sim|ödendi|betalt|received|paid 3rd March|12/03/26"
)
UNPAID = (
    "no|0|0,00|€0|FALSE|❌|no (25 due)|no, 25 due|No - owes 25|owes 15"
    "|will pay on 12/3|25 due|due|unpaid|not paid"
    "|not yet|not yet paid|Not paid (25)|no 25|to be paid|pending|pays on the day|at the door|still owes 10"
    "|nee|nog niet|niet betaald|25 open|non|pas encore|à payer|sur place|doit 15 €|nein|noch nicht|offen 25"
    "|zahlt vor Ort|não|pendente|deve 15|pendiente|debe 15|no pagado|hayır"
    "|ödenmedi|ikke betalt|skylder 100 kr"
    "|will pay cash|outstanding: 15"
)
UNCLEAR_PAYMENTS = (
    "paid 10, owes 15|10 of 25|10 de 25|10/25|1/2|half|50%|-25|(25)|0 due|nothing due"
    "|no fee due|not due|paid?|25?|yes?"
    "|cash|free|refunded 25|deposit 10|✗|yes/no|paid 0|invoice 1234|before 12/3"
    "|by 12/3|25 tomorrow|will send 25"
    "|25 cheque bounced|paid later|½"
)
BYES = {
    "1-3|1 - 3|1–3|R1-R3|rounds 1 to 3|1 t/m 3|Runde 1 bis 3|1 à 3|1 a 3|1 al 3|1,2,3|1 2 3|1, 2 and 3": [
        1,
        2,
        3,
    ],
    "2|R2|R2 (0.5)|R2 (0,5)|r2 (½)|2 (1/2)|Rd. 2: 0.5|R2=½|2H|2nd round"
    "|2e ronde|2. Runde|2ª rodada|Yes, round 2"
    "|round 2 (half point)|Round 2 (Saturday 14:00)|Round 2 - Friday 7pm|half-point bye in round 2|2.0"
    "|0.5 in round 2|Round 2 (12 March)|R2 (0.5 pt)": [2],
    "1,5|1, 5|1;5|1+5|1 & 5|1/5|R1 R5|1 en 5|1 et 5|1 y 5|R1 (0.5), R5 (0.5)|5, 1": [1, 5],
    "1-2, 10|1, 2, 10": [1, 2, 10],
    "10,5": [5, 10],
    "no|0|none|No byes|geen|não|FALSE|nein": [],
}
UNCLEAR_BYES = (
    "yes|x|1.5|0.5|1/2|3-1|1-3-5|2026-03-01|01-Mar|3/1/2026|R2 (0)|R2 (1)"
    "|2 (zero points)|2 full point|2 byes"
    "|not 3|2 or 3|maybe 3|3?|last round|from 3|3-|3+|135|0, 2|Saturday|all but 1"
)


@pytest.mark.parametrize(("cells", "is_paid"), [(PAID, True), (UNPAID, False)])
def test_payments(cells, is_paid):
    assert {
        cell: read for cell in cells.split("|") if (read := outcome(read_paid, cell)) is not is_paid
    } == {}


@pytest.mark.parametrize(("cells", "rounds"), BYES.items())
def test_byes(cells, rounds):
    assert {cell: read for cell in cells.split("|") if (read := outcome(read_byes, cell)) != rounds} == {}


@pytest.mark.parametrize(("reader", "cells"), [(read_paid, UNCLEAR_PAYMENTS), (read_byes, UNCLEAR_BYES)])
def test_what_is_not_clear_is_refused(reader, cells):
    assert {cell: read for cell in cells.split("|") if (read := outcome(reader, cell)) != "refused"} == {}


def outcome(reader, cell):
    try:
        return reader(cell)
    except BadValue:
        return "refused"


def test_a_word_between_two_rounds_makes_a_list_or_a_range_or_is_refused():
    expected = {key: [2, 4] for key in ["and", "en", "et", "og", "und", "e", "y", "ve", "&", "+"]}
    expected |= {key: [2, 3, 4] for key in ["-", "to", "through", "t/m", "bis", "til", "à", "a", "al", "até"]}
    expected |= dict.fromkeys(["o", "ou", "or"], "refused")
    for form in ("2 {} 4", "round 2 {} 4", "R2 {} R4"):
        assert {word: outcome(read_byes, form.format(word)) for word in expected} == expected

"""Pure: the cells "Paid" and "Byes", which people fill in their own words. What is not clear is refused."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from config.core.sheets.columns import Reader
from config.core.sheets.values import BadValue, is_month, words_of, yes_or_no
from config.core.text import _
from tournaments.crosstable import MAX_ROUNDS

_PAID = (
    r"paid|received|settled|betaald|voldaan|ontvangen|payee?|reglee?|recu|betalt|bezahlt|uberwiesen|erhalten"
    r"|pagad[oa]|abonad[oa]|pag[oa]|quitado|odendi|odedi"
)
_YES = r"yes|y|ja|oui|si|sim|evet|ok"
_NO = r"no|nee|non|nej|nein|nao|hayir"
_NOT = rf"{_NO}|not|niet|pas|ikke|nicht|sin"
_OWED = (
    r"unpaid|due|ow(es?|ed|ing)|outstanding|pending|later|awaiting|(will|to|shall|must) (pay|be paid)|pays"
    r"|(on|at)( the)? (day|door|venue|site|arrival)|open|openstaand|onbetaald|betaalt|te betalen|aan de zaal"
    r"|impayee?|doit|a (payer|regler)|paiera|sur place|en attente|ubetalt|skylder|mangler|betaler"
    r"|offen|unbezahlt|ausstehend|schuldet|zahlt|vor ort|pendiente|debe|pagara|(por|a) pagar|impagado"
    r"|pendente|deve|vai pagar|em (falta|aberto)|odenmedi|odemedi|odeyecek|odenecek|borclu|bekliyor"
)
_CURRENCY = r"eur|euros?|e|gbp|ps|usd|chf|dkk|kr|tl|brl|r"  # As `words_of` spells their signs too.
_DETAIL = re.compile(
    rf"\d+|{_CURRENCY}|on|by|in|via|full|per|op|le|par|en|am|den|el|por|em|de|cash|card|bank|transfer"
    r"|cheque|check|online|paypal|stripe|ideal|tikkie|contant|pin|especes|virement|cb|kontant|mobilepay|bar"
    r"|uberweisung|efectivo|transferencia|bizum|dinheiro|pix|mb|way|nakit|havale"
)
_STILL = r"yet|still|nog|encore|endnu|noch|aun|todavia|ainda|henuz"
_SAYS_PAID = re.compile(rf"({_YES}|{_PAID})( ({_PAID}))?")
_SAYS_NOT_PAID = re.compile(rf"(({_STILL}) )?({_NOT})( ({_STILL}))?( ({_PAID}))?( ({_STILL}))?")
_SAYS_OWED = re.compile(rf"(({_STILL}|({_NOT}) ({_PAID}|yet)) )*OWED( OWED| {_STILL})*")
_PART_OR_REFUND = re.compile(
    r"%|\d\W* de \W*\d|^\W*[-−(]\W*\d|(?<![\d/])(1/2|\d+ ?/ ?(1[3-9]|[2-9]\d+))(?![\d/])"
)
_UNCLEAR_PAYMENT = _("It is not clear whether the whole fee is paid. Write yes or no.")


def read_paid(cell: str) -> bool:
    """An amount or a date alone says paid. Beside words, only the words count."""
    if not re.search(r"\d", cell):
        with suppress(BadValue):
            return yes_or_no(cell)
    cell = cell[:200]
    said = _said_of_payment(cell)
    is_zero = bool(re.search(r"\d", cell)) and not re.search(r"[1-9]", cell)
    # "No, 25 due" is unpaid, but "no fee due" and "0 due" are not.
    after_no = re.sub(rf"^({_NO}) ", "", said) if re.match(r"\w+ ?[^\w\s]|\w+ \W?\d", cell) else said
    if "?" in cell:
        raise BadValue(_UNCLEAR_PAYMENT)
    if _SAYS_NOT_PAID.fullmatch(said) or _SAYS_NOT_PAID.fullmatch(after_no):
        return False
    if (not said and is_zero) or (_SAYS_OWED.fullmatch(after_no) and not is_zero):
        return False
    is_figures = not said and re.search(r"\d", cell) and not words_of(cell).startswith("by ")
    if (is_figures or _SAYS_PAID.fullmatch(said)) and not is_zero and not _PART_OR_REFUND.search(cell):
        return True
    raise BadValue(_UNCLEAR_PAYMENT)


def amount_in(cell: str) -> Decimal | None:
    """The one sum of money in a cell that says paid. A lone 1 stands for yes."""
    figures = re.findall(r"\d+(?:[-.,/:]\d+)*", re.sub(r"\d+(?:[-./]\d+){2}|\d+/\d+", "", cell[:200]))
    if cell == "1" or len(figures) != 1 or any(map(is_month, words_of(cell).split())):
        return None
    return Decimal(figures[0].replace(",", ".")) if re.fullmatch(r"\d+([.,]\d\d?)?", figures[0]) else None


def _said_of_payment(cell: str) -> str:
    """Without amounts, dates and ways to pay, and with OWED for all that says so."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", words_of(cell))
    text = re.sub(r"(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)", " ", text)
    words = re.sub(rf"\b({_OWED})\b", "OWED", text).split()
    return " ".join(word for word in words if not _DETAIL.fullmatch(word) and not is_month(word))


_UNCLEAR_BYES = _("Write the rounds of the half-point byes, as in “1, 4” or “1-3”.")
_ROUND = r"r|rds?|rnd|rounds?|rond[ae][sn]?|rund[ae][nr]?|rodadas?|tours?|tur"
_NO_BYES = re.compile(
    r"(no|none|geen|keine?|aucune?|pas de|ingen|ningun[oa]?|sin|nenhuma?|sem|yok)( byes?| thanks| thank you)?"
)
_HALF = re.compile(r"(?<![\d,.])0?\.50?(?!\d)|(?<![\d,.])0,50?(?![\d,])|½|(?<=[(=:]) ?1/2|(?<=\d)h\b(?! ?\d)")
_WEEKDAY = r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"
_TIME = re.compile(r"\b\d\d?([:.h]\d\d ?([ap]m)?| ?[ap]m)\b")
_BYE_FILLERS = re.compile(
    rf"{_ROUND}|{_YES}|{_WEEKDAY}|byes?|half|points?|pts?|h|hpb|in|for|please|only|morning|afternoon|evening"
    r"|and|en|et|og|und|e|y|ve|st|nd|th|er|ere|eme|de|ste|a|o"
)
_TWO_MEANINGS = re.compile(
    r"\?|\d{3}|[-–+]$|\d[.:]\d|^1/2$"  # 1.3 may be a list that a spreadsheet took for a number.
    r"|\d ?[-–] ?\d+ ?[-–] ?\d"  # 1-3-5
    r"|\d o "  # "Or" in Spanish.
    r"|\d ?[(=:] ?\d|\d ?(points?|pts?)\b"  # A bye of another value: R2 (0).
    r"|^\d+ ?(byes?|rounds?|x)$"  # How many, not which.
)
_RANGE = re.compile(r"(\d+)\.? ?(?:[-–—]|\.\.|to|through|t/m|tot en met|bis|til|à|al?|até) ?(\d+)")


def read_byes(cell: str) -> list[int]:
    text = cell[:400].lower().removesuffix(".0")
    if _NO_BYES.fullmatch(words_of(text)) or (not re.search(r"[1-9]", text) and _says_no(cell)):
        return []
    text = _HALF.sub(" ", text)
    text = re.sub(r"(?<=\d) ?\(([^()]*)\)", lambda remark: " " if _is_when(remark[1]) else remark[0], text)
    text = _TIME.sub(" ", text) if re.search(rf"\b{_WEEKDAY}\b", text) else text
    if _TWO_MEANINGS.search(text.strip()):
        raise BadValue(_UNCLEAR_BYES)
    text = _RANGE.sub(_rounds_between, re.sub(rf"(?<![a-z])({_ROUND})\.?(?= ?\d)", "", text))
    words = re.findall(r"\d+|[a-z]+", " ".join(map(words_of, text.split())))
    rounds = sorted({int(word) for word in words if word.isdigit()})
    is_known = all(word.isdigit() or _BYE_FILLERS.fullmatch(word) for word in words)
    if not rounds or not is_known or rounds[0] < 1 or rounds[-1] > MAX_ROUNDS:
        raise BadValue(_UNCLEAR_BYES)
    return rounds


def _says_no(cell: str) -> bool:
    try:
        return not yes_or_no(cell)
    except BadValue:
        return False


def _is_when(remark: str) -> bool:
    """As in "Round 3 (Saturday 14:00)"."""
    return any(re.fullmatch(_WEEKDAY, word) or is_month(word) for word in words_of(remark).split()) or bool(
        _TIME.search(remark)
    )


def _rounds_between(found: re.Match[str]) -> str:
    first, last = int(found[1]), int(found[2])
    if first >= last:
        raise BadValue(_UNCLEAR_BYES)
    return " ".join(map(str, range(first, last + 1)))


def byes_reader(heading: str, _cells: Sequence[str]) -> Reader:
    """Under a heading that names one round, such as "Bye R3", a cell says yes or no."""
    numbers = re.findall(r"\d+", words_of(_HALF.sub("", heading.lower())))
    if len(numbers) != 1 or not re.search(rf"\b(byes? ?|({_ROUND}) ?)+\d\d?$", words_of(heading)):
        return read_byes

    def read(cell: str) -> list[int]:
        is_asked = words_of(_HALF.sub("", cell)) in ("", "h", "bye", "half", numbers[0]) or yes_or_no(cell)
        return [int(numbers[0])] if is_asked else []

    return read

"""Pure: sheets of people, as entries, licences and starting ratings all come.

Headings are known in English, Dutch, French, Danish, German, Spanish and Turkish.
"""

import re
from collections.abc import Sequence

from config.core.errors import Refused
from config.core.sheets.reading import Column, Grid, Reading, Record, read_records
from config.core.sheets.values import BadValue, DateOrder, text_up_to, whole_number, words_of
from config.core.text import _
from ratings.rules.federation_codes import FEDERATIONS, NO_FEDERATION
from ratings.rules.people import OLD_TITLES, PLAYER_TITLES, parse_fide_id

MAX_RATING = 4000
_NUMBER = "(id|nr|no|n|ndeg|num|nummer|number|numero|numara|numarasi|code|kod|kodu|codigo|identifiant)"
_PARTICLES = {
    "van",
    "von",
    "de",
    "der",
    "den",
    "ter",
    "ten",
    "te",
    "du",
    "le",
    "la",
    "da",
    "di",
    "del",
    "el",
    "al",
}
_PARTICLES |= {"in", "op", "het", "'t", "dos", "af"}
_UNRATED = r"unr\w*|nr|nc|non classe|geen|keine?|ingen|yok|sin elo|new|no rating"
_MALE = {
    "m",
    "male",
    "man",
    "men",
    "boy",
    "h",
    "homme",
    "herr",
    "mand",
    "mannlich",
    "maennlich",
    "hombre",
    "e",
}
_MALE |= {"masculin", "masculino", "erkek", "jongen", "dreng", "mann", "varon"}
_FEMALE = {
    "f",
    "w",
    "v",
    "k",
    "female",
    "woman",
    "women",
    "girl",
    "vrouw",
    "femme",
    "kvinde",
    "weiblich",
    "frau",
}
_FEMALE |= {"mujer", "feminin", "femenino", "kadin", "kiz", "meisje", "pige", "dame"}
_TITLES = {title: title for title in PLAYER_TITLES} | OLD_TITLES
_TITLES |= {"GMI": "GM", "MI": "IM", "MFF": "WFM", "MIF": "WIM", "GMF": "WGM"}
del _TITLES["MF"]  # Papi's WIM, but FM in French and Spanish.
_CODES_BY_NAME = {words_of(name): code for code, name in FEDERATIONS.items()}


def _fide_id(cell: str) -> int | None:
    if re.fullmatch(rf"{_UNRATED}|0|no|nee|non|nein|nej", words_of(cell)):
        return None
    link = re.search(r"fide\.com/profile/(\d+)", cell)
    number = whole_number(link[1] if link else cell)
    if number and not parse_fide_id(str(number)):
        raise BadValue(_("A FIDE ID has up to ten digits."))
    return number or None


def read_rating(cell: str) -> int | None:
    """The French write F, N or E after it, and the Germans a count after a hyphen."""
    if re.fullmatch(_UNRATED, words_of(cell)):
        return None
    rating = whole_number(re.sub(r"(?<=\d{3})( ?[FNE]| ?- ?\d{1,3})$", "", cell))
    if rating > MAX_RATING:
        raise BadValue(_("A rating is at most %(limit)s.", limit=MAX_RATING))
    return rating or None


def _sex(cell: str) -> str:
    if words_of(cell) not in _MALE | _FEMALE:
        raise BadValue(_("Write M or F."))
    return "m" if words_of(cell) in _MALE else "w"


def _title(cell: str) -> str:
    if cell.upper() in ("AGM", "AIM", "AFM", "ACM", "NM"):  # Arena and national titles are not reported.
        return ""
    if cell.upper() not in _TITLES:
        raise BadValue(_("Write one of %(titles)s.", titles=", ".join(PLAYER_TITLES)))
    return _TITLES[cell.upper()]


def _federation(cell: str) -> str:
    code = _CODES_BY_NAME.get(words_of(cell), cell.upper())
    if code not in FEDERATIONS and code != NO_FEDERATION:
        raise BadValue(_("Use the federation's three-letter code, such as GER, NED or SUI."))
    return code


def _national_id(cell: str) -> str:
    if re.fullmatch(r"\d{1,3}([.,'’]\d{3})+([.,]0{1,2})?|\d([.,]\d+)?E\+\d+", cell, re.ASCII | re.IGNORECASE):
        return str(whole_number(cell))  # A spreadsheet took it for a number.
    return text_up_to(20)(re.sub(r"(?<=\d)[.,]0$", "", cell).replace(" ", "").upper())


def _name(cell: str) -> str:
    if not re.search(r"[^\W\d]", cell):
        raise BadValue(_("A name needs letters."))
    return text_up_to(100)(cell)


_A_NAME = r"[^\W\d][^\d@]+"
_SURNAME = (
    "(surname|lastname|familyname|achternaam|nom|efternavn|nachname|apellidos?|soyad[i]?|name|naam|navn)"
)
_GIVEN = "(firstname|givenname|voornaam|prenom|fornavn|vorname|nombre|adi?)"
NAME_COLUMNS = (
    Column(
        "name",
        _("Name"),
        "(full|players?|volledige|fulde|vollstandiger|spieler|spelers?|spiller|oyuncu|sporcu)?"
        "(name|naam|navn|nom|nombre|isim|adi?)(complet|completo|dujoueur|deljugador)?"
        "|players?|speler|deelnemer|joueur|participant|spiller|deltager|spieler(in)?|teilnehmer(in)?|jugadora?"
        f"|oyuncu|sporcu|{_SURNAME}(et|en|und|og|y|and)?{_GIVEN}|{_GIVEN}(et|en|und|og|y|and|ve)?{_SURNAME}",
        _name,
        _A_NAME,
    ),
    Column(
        "family_name",
        _("Surname"),
        "surname|last(name)?|familyname|achternaam|familienaam|nomdefamille|efternavn|nachname|familienname"
        "|apellidos?|soyadi?|soyisim",
        _name,
    ),
    Column(
        "given_name",
        _("Given name"),
        "first(name)?|given(names?)?|forename|voornaam|roepnaam|prenom|fornavn|vorname|nombredepila",
        _name,
    ),
    Column(
        "prefix", _("Surname's prefix"), "tussenvoegsels?|voorvoegsels?|tv|tussenv|prefix", text_up_to(20)
    ),
)
FIDE_ID = Column(
    "fide_id",
    _("FIDE ID"),
    f"{_NUMBER}(de)?fide|fide{_NUMBER}+",
    _fide_id,
    r"\d{6,10}([.,]0)?",
    "id|fide|fin",
)
RATING = Column(
    "rating",
    _("Rating"),
    "(fide|std|standard)?(elo|rating|rtg|rat|ratingtal|classement|wertung|wertungszahl|elozahl|puan[i]?)+"
    "(fide|std|standard|i)?",
    read_rating,
    r"(?!19[3-9]\d$|20[0-2]\d$)\d{3,4}([.,]0)?",
    "fide",
)
NATIONAL_RATING = Column(
    "national_rating",
    _("National rating"),
    "dwz|ukd|nwz|rtgn|elon|(national|nat|knsb|kndb|dsu|feda|ffe)(rating|elo)|(rating|elo)(national|nacional|knsb|kndb)",
    read_rating,
)
BIRTH = Column(
    "birth",
    _("Born"),
    "born|dob|bday|birth(day|date|year)?|(date|year)ofbirth|geb(oorte|urts)?(datum|dat|jaar|jahr|tag|oren)?"
    "|jahrgang|(date|annee)?(de)?naissance|nee?le|(fodsels|foedsels)(dato|dag|ar|aar)|fodt"
    "|(fecha|ano|f)?(de)?nac(imiento)?|dogum(tarihi|yili)?|dtarihi",
    None,
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}",
)
SEX = Column(
    "sex",
    _("Sex"),
    "sexe?|sexo|gender|geslacht|genre|kon|koen|geschlecht|cinsiyet|mv|mf|mw",
    _sex,
    "[MFWVmfwv]",
)
TITLE = Column("title", _("Title"), "(fide)?(title|tit|titel|titre|titulo|unvan)", _title)
FEDERATION = Column(
    "federation",
    _("Federation"),
    "fede?|federation|federatie|federacion|federasyon|foderation|verband|forbund|country|land|pays|pais|ulke|nation",
    _federation,
)
NATIONAL_ID = Column(
    "national_id",
    _("National ID"),
    f"(national|member|membership|licen[cs]e|lid|bonds|relatie|knsb|kndb|ffe|medlems?|dsu|mitglieds?|lizenz"
    f"|lisans|tsf){_NUMBER}|{_NUMBER}(de)?(licen[cs]e|licencia|ffe|feda|kndb)",
    _national_id,
    r"[A-Za-z]{0,2}\d{3,}(\.0)?",
    "licen[cs]e|licencia|lizenz|lisans|licens",
)
CLUB = Column(
    "club", _("Club"), "(chess|schaak|dam)?(club|klub)|vereniging|verein|kulup|kulubu", text_up_to(100)
)


def read_people(
    grid: Grid,
    columns: Sequence[Column],
    keys: Sequence[str],
    order: DateOrder = DateOrder.UNKNOWN,
    surname_first: bool = False,
) -> Reading:
    """Each record has a `family_name` and a `given_name`, however the sheet divides them."""
    if not {"name", "family_name"} & set(keys):
        raise Refused(_("No column holds the names. Head it “Name”, or “Surname” and “Given name”."))
    reading = read_records(grid, columns, keys, order)
    heading = words_of(grid.headings[keys.index("name")]).replace(" ", "") if "name" in keys else ""
    surname_first |= bool(re.fullmatch(f"{_SURNAME}.*{_GIVEN}", heading))
    faulty, guessed = {problem.row for problem in reading.errors}, []
    for record in reading.records:
        if _settle_name(record, keys, surname_first):
            guessed.append(record)
        if not record.values["family_name"] and record.row not in faulty:
            key = "family_name" if "family_name" in keys else "name"
            reading.complain("name-missing", record.row, key, _("The name is missing."))
    if guessed:
        first = guessed[0].values
        what = _(
            "The surname is taken to be “%(surname)s”. Names that are divided like this, without a "
            "comma: %(count)s.",
            surname=first["family_name"],
            count=len(guessed),
        )
        reading.complain("name-order-assumed", guessed[0].row, "name", what, is_error=False)
    reading.records = [record for record in reading.records if record.values["family_name"]]
    reading.problems.sort(key=lambda problem: problem.row or 0)
    return reading


def full_name(values: dict[str, object]) -> str:
    return ", ".join(str(values[key]) for key in ("family_name", "given_name") if values[key])


def _settle_name(record: Record, keys: Sequence[str], surname_first: bool) -> bool:
    """Says whether it had to guess. "Name" is the surname beside "Vorname", and "Nombre" the given name."""
    values, is_guess = record.values, False
    name, family, given = (values.pop(key, "") for key in ("name", "family_name", "given_name"))
    if "family_name" in keys:
        given = given or (name if "given_name" not in keys else "")
    else:
        family = name
    if not given and "," in family:
        family, given = (part.strip(" ,") for part in family.split(",", 1))
    elif not given and " " in family and not {"given_name", "family_name"} & set(keys):
        family, given, is_guess = _divide(family.split(), surname_first)
    values["family_name"] = f"{values.pop('prefix', '')} {family}".strip()[:100] if family else ""
    values["given_name"] = given
    return is_guess


def _divide(words: list[str], surname_first: bool) -> tuple[str, str, bool]:
    capitals = [word for word in words if word.isupper() and len(word.strip(".")) > 1 and "." not in word]
    if 0 < len(capitals) < len(words):  # DUPONT Jean
        return " ".join(capitals), " ".join(word for word in words if word not in capitals), False
    if surname_first:
        cut = next(
            (at for at, word in enumerate(words[:-1], 1) if word.lower() not in _PARTICLES), len(words)
        )
        return " ".join(words[:cut]), " ".join(words[cut:]), False
    cut = next((at for at in range(1, len(words)) if words[at].lower() in _PARTICLES), len(words) - 1)
    return " ".join(words[cut:]), " ".join(words[:cut]), True

"""Pure: sheets of people, as entries, licences and starting ratings all come.

Headings are known in English, Dutch, French, Danish, German, Spanish, Portuguese and Turkish.
"""

import re
from collections.abc import Collection, Sequence

from config.core.errors import Refused
from config.core.sheets.columns import Column, Reader, plain
from config.core.sheets.reading import Grid, Reading, read_records
from config.core.sheets.values import BadValue, DateOrder, text_up_to, whole_number, words_of
from config.core.text import _
from ratings.rules.federation_codes import FEDERATIONS, NO_FEDERATION
from ratings.rules.national_ids import national_id_or_blank
from ratings.rules.people import PLAYER_TITLES, TITLE_SPELLINGS, parse_fide_id
from ratings.rules.titles import WOMEN_TITLES, highest_title, title_pair
from ratings.sheet_names import NameOrder, settle_names

MAX_RATING = 4000
_NUMBER = "(id|ident|nr|no|n|ndeg|num|nummer|number|numero|numara|numarasi|code|kod|kodu|codigo|identifiant)"
_UNRATED = r"unr\w*|nr|nc|non classe|geen|keine?|ingen|yok|sin elo|sem (elo|rating)|new|no rating"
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
_MALE |= {"masculin", "masculino", "erkek", "jongen", "dreng", "mann", "varon", "homem", "menino"}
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
_FEMALE |= {
    "mujer",
    "feminin",
    "femenino",
    "kadin",
    "kiz",
    "meisje",
    "pige",
    "dame",
    "mulher",
    "feminino",
    "menina",
}
_TITLES = TITLE_SPELLINGS | {"GMI": "GM", "MI": "IM", "MFF": "WFM", "MIF": "WIM", "GMF": "WGM"}
del _TITLES["MF"]  # Papi's WIM, but FM in French and Spanish.
# Arena, national and club-level titles are not reported.
_NO_FIDE_TITLES = {"", "0", "AGM", "AIM", "AFM", "ACM", "NM", "MN", "WNM", "CMN", "MK"}
_A_TITLE = r"[WA]?[GIFC]M(\W+W?[GIFC]M)?"
_CODES_BY_NAME = {words_of(name): code for code, name in FEDERATIONS.items()}


def _fide_id(cell: str) -> int | None:
    if re.fullmatch(_UNRATED, words_of(cell)) or not national_id_or_blank(cell):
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


def _sex_reader(heading: str, cells: Sequence[str]) -> Reader:
    """In Spanish and Portuguese, M beside H or V is a woman."""
    letters = {cell.upper() for cell in cells}
    is_iberian = letters == {"H", "M"} or (letters == {"V", "M"} and plain(heading) in ("sexo", "genero"))
    return (lambda cell: "w" if cell.upper() == "M" else "m") if is_iberian else _sex


def _title(cell: str) -> str:
    """Two titles come as "FM/WIM"."""
    words = [word for word in re.split(r"[\s/,+&]+", cell.upper()) if word not in _NO_FIDE_TITLES]
    if not set(words) <= _TITLES.keys():
        raise BadValue(_("Write one of %(titles)s.", titles=", ".join(PLAYER_TITLES)))
    held = {_TITLES[word] for word in words}
    pair = highest_title(*held.difference(WOMEN_TITLES)), highest_title(*held.intersection(WOMEN_TITLES))
    return "/".join(filter(None, pair))


def _title_reader(heading: str, cells: Sequence[str]) -> Reader:
    """Beside II or III, the letter I is a national class, not the old spelling of IM."""
    if not plain(heading) or {"II", "III", "IV"} & set(cells):
        return lambda cell: _title(cell) if re.fullmatch(_A_TITLE, cell, re.IGNORECASE) else ""
    if "titulo" in plain(heading):
        return lambda cell: _title(re.sub(r"\bMF\b", "FM", cell))
    return _title


def _women_title(cell: str) -> str:
    if (title := _title(cell)) not in ("", *WOMEN_TITLES):
        raise BadValue(_("Write one of %(titles)s.", titles=", ".join(WOMEN_TITLES)))
    return title


def _federation(cell: str) -> str:
    code = _CODES_BY_NAME.get(words_of(cell), cell.upper())
    if code not in FEDERATIONS and code != NO_FEDERATION:
        raise BadValue(_("Use the federation's three-letter code, such as GER, NED or SUI."))
    return code


def _national_id(cell: str) -> str:
    if not national_id_or_blank(cell):
        return ""
    if re.fullmatch(r"\d{1,3}([.,'’]\d{3})+([.,]0{1,2})?|\d([.,]\d+)?E\+\d+", cell, re.ASCII | re.IGNORECASE):
        return str(whole_number(cell))  # A spreadsheet took it for a number.
    return text_up_to(20)(re.sub(r"(?<=\d)[.,]0$", "", cell).replace(" ", "").upper())


def _name(cell: str) -> str:
    if not re.search(r"[^\W\d]", cell):
        raise BadValue(_("A name needs letters."))
    return text_up_to(100)(cell)


_YES = "(?i:yes|ja|oui|s[ií]|sim|evet|true)"
_YES_OR_NO = f"{_YES}|(?i:no|nee|non|nej|nein|n[aã]o|hay[ıi]r|false)"
_A_RATING = r"(?!19[3-9]\d$|20[0-2]\d$)\d{3,4}([.,]0)?"
_SURNAME = (
    "(surname|last(name)?|familyname|achternaam|nom|efternavn|nachname|apellidos?|soyad[i]?|name|naam|navn"
    "|soyisim|sobrenome|apelido)"
)
_GIVEN = "(first(name)?|givenname|voornaam|prenom|fornavn|vorname|nombres?|adi?|isim|nome)"
_AND = "(et|en|und|og|y|and|ve|e)?"
# National federations, as they stand in the headings of their numbers and ratings.
_NATIONAL = "(national|nacional|nat|knsb|kndb|ffe|dsu|dsb|feda|tsf|ecf|uscf|cbx|fpx)"
NAME_COLUMNS = (
    Column(
        "name",
        _("Name"),
        "(full|players?|participants?|volledige|fulde|vollstandiger|spieler|spelers?|spiller|oyuncu|sporcu)?"
        "(name|naam|navn|nome?|nombre|isim|adi?)(complet|completo|dujoueur|deljugador)?"
        "|players?|speler|deelnemer|joueur|participante?|spiller|deltager|spieler(in)?|teilnehmer(in)?"
        "|j[ou]gadora?|atleta|e?n?xadrista|oyuncu|sporcu|vorundnachname|voorenachternaam"
        f"|{_SURNAME}{_AND}{_GIVEN}|{_GIVEN}{_AND}{_SURNAME}",
        _name,
        r"(?![A-Z]{1,3}$)[^\W\d][^\d@]+",
        never_like=r"\d+",
    ),
    Column(
        "family_name",
        _("Surname"),
        "surname|last(name)?|familyname|achternaam|familienaam|nomdefamille|efternavn|nachname|familienname"
        "|(primer)?apellidos?1?|soyadi?|soyisim|sobrenome|apelidos?|ultimonome",
        _name,
    ),
    Column(
        "given_name",
        _("Given name"),
        "first(name)?|given(names?)?|forename|voornaam|roepnaam|prenom|fornavn|vorname|nombredepila|nombres"
        "|primeironome|nomeproprio|prenome",
        _name,
    ),
    Column(
        "prefix",
        _("Surname's prefix"),
        "tussenvoegsels?|voorvoegsels?|tv|tussenv|prefix",
        text_up_to(20),
        never_like=r"(?i:mr|mrs|ms|miss|dr)\.?",
    ),
    Column("second_surname", _("Second surname"), "segundoapellido|apellido2|secondsurname", _name),
)
FIDE_ID = Column(
    "fide_id",
    _("FIDE ID"),
    f"{_NUMBER}+(de|da)?fide|fide{_NUMBER}+",
    _fide_id,
    r"\d{6,10}([.,]0)?|.*fide\.com/profile/\d+.*",
    "id|idnumber|fide|fin|fideprofile",
    best_headings="fide",
    never_like=r"\d{3,4}",
    seldom_like=r"\d\d?",
    must_agree=True,
)
RATING = Column(
    "rating",
    _("Rating"),
    "(fide|std|standard|classical|int|international|i|s)*"
    "(elo|rating|rtg|rtng|rat|ratingtal|classement|wertung|wertungszahl|elozahl|puan[i]?)+"
    "(fide|std|standard|classical|i|int|internati?onal|internacional)*",
    read_rating,
    _A_RATING,
    "fide",
    best_headings="fide|int|^irtg|(rtg|elo)i$",
    otherwise="national_rating",
    never_like=r"\d\d?",
)
NATIONAL_RATING = Column(
    "national_rating",
    _("National rating"),
    f"dwz|ukd|nwz|rtgn|nrtg|lrtg|elon|({_NATIONAL}|local)(rating|elo|rtg)|(rating|elo|rtg){_NATIONAL}",
    read_rating,
    _A_RATING,
    _NATIONAL,
    never_like=r"\d\d?",
)
BIRTH = Column(
    "birth",
    _("Born"),
    "born|dob|yob|b(day|year)|birth(day|date|year)?|(date|year)ofbirth"
    "|geb(oorte|urts?)?(datum|dat|jaar|jahr|tag|oren)?"
    "|jahrgang|(date|annee)?(de)?naissance|nee?le|(fodsels|foedsels)(dato|dag|ar|aar)|fodt"
    "|(fecha|data|dt|ano|f)?(de)?(nac(imiento)?|nasc(imento)?)|dogum(tarihi|yili)?|dtarihi",
    None,
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|19[2-9]\d|20[0-2]\d",
    "year|jaar|annee|jahr|jg|ano",
    must_agree=True,
)
SEX = Column(
    "sex",
    _("Sex"),
    "sexe?|sexo|gender|geslacht|genre|genero|kon|koen|geschlecht|cinsiyet|mv|mf|mw",
    _sex,
    "[MFWVmfwv]",
    "g|s|sx",
    reader_for=_sex_reader,
)
TITLE = Column(
    "title",
    _("Title"),
    "(fide|chess)?(title|tit|titel|titre|titulo|unvan)(fide)?",
    _title,
    _A_TITLE,
    "t|ti|ttl",
    best_headings="fide|chess",
    never_like=r"(?i:mr|mrs|ms|miss|master|dr|prof|dhr|mevr|mme|herr|frau|sra?)\.?",
    may_be_unheaded=True,
    reader_for=_title_reader,
)
WOMEN_TITLE = Column(
    "women_title",
    _("Women's title"),
    "(w|wom[ae]ns?|frauen|damen|dames|vrouwen)(tit|title|titel)|titrefeminin|titulofem[ei]nino",
    _women_title,
)
FEDERATION = Column(
    "federation",
    _("Federation"),
    "(fide)?(fede?|federation|federatie|federacion|federacao|federasyon|foderation|verband|forbund)(fide)?",
    _federation,
    r"[^\d,]{3,}",
    "country|land|pays|pais|ulke|nation|nationality|nationaliteit|nationalite|nacionalidade?|nat",
)
NATIONAL_ID = Column(
    "national_id",
    _("National ID"),
    f"({_NATIONAL}|member|membership|licen[cs]e|lid|bonds|relatie|medlems?|mitglieds?|lizenz|lisans|ident)+{_NUMBER}"
    f"|{_NUMBER}(de)?({_NATIONAL}|licen[cs]e|licencia|licenca|socio)|pkz|pnr",
    _national_id,
    r"[A-Za-z]{0,2}\d{3,}[A-Za-z]?(\.0)?",
    f"licen[cs]e|licencia|licenca|lizenz|lisans|licens|id{_NUMBER}?|{_NATIONAL}",
    never_like=_YES,
)
CLUB = Column(
    "club",
    _("Club"),
    "(chess|schaak|dam|schach)?(clube?|klub|vereniging|verein)(name|naam)?|kulup|kulubu",
    text_up_to(100),
    never_like=_YES_OR_NO,
)


def read_people(
    grid: Grid,
    columns: Sequence[Column],
    keys: Sequence[str],
    order: DateOrder = DateOrder.UNKNOWN,
    surname_first: bool = False,
    given_name_first: bool = False,
    kept_rows: Collection[int] = (),
) -> Reading:
    """Each record has a `family_name` and a `given_name`, however the sheet divides them."""
    if not {"name", "family_name"} & set(keys):
        raise Refused(
            _(
                "No column holds the names. Give that column the heading “Name”, or “Surname” and “Given "
                "name”."
            )
        )
    reading = read_records(grid, columns, keys, order, kept_rows)
    heading = plain(grid.headings[keys.index("name")]) if "name" in keys else ""
    if surname_first or (not given_name_first and re.search(f"{_SURNAME}{_AND}{_GIVEN}$", heading)):
        name_order = NameOrder.SURNAME_FIRST
    elif given_name_first or re.search(f"({_GIVEN}|vor|voor){_AND}(?!name$){_SURNAME}$", heading):
        name_order = NameOrder.GIVEN_NAME_FIRST
    else:
        name_order = NameOrder.UNKNOWN
    settle_names(reading, name_order)
    for record in reading.records:
        _settle_titles(record.values)
    reading.problems.sort(key=lambda problem: problem.row or 0)
    return reading


def full_name(values: dict[str, object]) -> str:
    return ", ".join(str(values[key]) for key in ("family_name", "given_name") if values[key])


def _settle_titles(values: dict[str, str]) -> None:
    if values.get("title") or values.get("women_title"):
        title, _slash, second = values.get("title", "").partition("/")
        values["title"], values["women_title"] = title_pair(title, values.get("women_title") or second)

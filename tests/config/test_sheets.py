"""The one reader of sheets, by way of `touchmove entries`."""

import io
import json
import zipfile
from datetime import date

import openpyxl
import pytest
import xlsxwriter

from config.cli import main
from config.core.sheets import writing
from config.core.sheets.values import AmbiguousDate, BadValue, DateOrder, read_day, whole_number
from config.core.text import _
from ratings.people_sheet import NATIONAL_ID
from tests.sheets import as_csv, as_ods, as_xls, as_xlsx

PEOPLE = [
    {"name": "Ångström, Zoë", "fide_id": 90000011, "rating": 1875, "birth_date": "2009-07-21"},
    {"name": "van der Berg, Jan", "fide_id": 90000012, "rating": None, "birth_date": "1970-03-04"},
    {"name": "Müller-Lüdenscheidt, José", "fide_id": None, "rating": 2010, "birth_date": "1988-11-02"},
]
CLEAN = [
    ["Name", "FIDE ID", "Rating", "Born"],
    *(["" if v is None else v for v in each.values()] for each in PEOPLE),
]
UNTIDY = [
    ["Deelnemerslijst Lantaarn Open 2027"],
    [],
    ["Nr", " Voornaam", "Tussenvoegsel", "ACHTERNAAM ", "Geb. datum", "FIDE-nr.", "Elo", "Opmerking"],
    [1, "Zoë ", "", "\xa0Ångström", "21/07/2009", 90000011.0, "1.875", 'zegt "hoi"; komt, later'],
    ["", "", "", "", "", "", "", ""],
    [2, "Jan", "van der", "Berg", "4-3-1970", "90000012", 0, "twee\nregels"],
    [3, "José", "", "Müller-Lüdenscheidt", date(1988, 11, 2), "-", "2010 F"],
    [4],
    ["Totaal", 3],
]
FORMATS = {
    "commas": as_csv,
    "windows": lambda rows: as_csv(rows, ";", "cp1252"),
    "old-mac": lambda rows: as_csv(rows, ",", "mac_roman", "\r"),
    "dos": lambda rows: as_csv(rows, ";", "cp850"),
    "unicode-text": lambda rows: as_csv(rows, "\t", "utf-16"),
    "marked": lambda rows: b"\xef\xbb\xbfsep=|\r\n" + as_csv(rows, "|"),
    "xlsx": as_xlsx,
    "xls": as_xls,
    "ods": as_ods,
}


@pytest.fixture
def entries(tmp_path, capsys):
    def run(data, *options):
        (path := tmp_path / "sheet").write_bytes(data.encode() if isinstance(data, str) else data)
        code, output = main(["entries", str(path), "--json", *options]), capsys.readouterr()
        return json.loads(output.out) if code == 0 else (code, output.err)

    return run


def people(answer):
    return [{key: each[key] for key in PEOPLE[0]} for each in answer["players"]]


@pytest.mark.parametrize("kind", FORMATS)
def test_an_untidy_sheet_reads_as_its_clean_twin(entries, kind):
    rows = UNTIDY if kind != "old-mac" else [[str(cell).replace("\n", " ") for cell in row] for row in UNTIDY]
    options = ("--encoding", {"old-mac": "mac_roman", "dos": "cp850"}.get(kind, "cp1252"))
    for answer in (entries(FORMATS[kind](CLEAN), *options), entries(FORMATS[kind](rows), *options)):
        assert people(answer) == PEOPLE
        assert "error" not in {each["severity"] for each in answer["findings"]}


@pytest.mark.parametrize(
    "headings",
    [
        "Last name;First name;FIDE number;Rtg;Date of birth",
        "Naam;Voornaam;FIDE ID;Rating;Geboortedatum",
        "Nom;Prénom;N° FIDE;Classement;Né(e) le",
        "Efternavn;Fornavn;FIDE-nummer;Rating;Fødselsdato",
        "Name;Vorname;FIDE-ID;Elo;Geburtsdatum (TT.MM.JJJJ)",
        "Apellidos;Nombre;ID FIDE;Elo FIDE;Fecha de nacimiento",
        "Soyadı;Adı;FIDE No;ELO Puanı;Doğum Tarihi",
        "Sobrenome;Nome;ID FIDE;Elo;Data de nascimento",
        "Apelido;Primeiro nome;Nº FIDE;Rating FIDE;Dt. Nasc.",
    ],
)
def test_headings_in_eight_languages(entries, headings):
    assert people(entries(f"{headings}\nÅngström;Zoë;90000011;1875;21.07.2009\n")) == PEOPLE[:1]


@pytest.mark.parametrize(
    ("heading", "cell", "name"),
    [
        ("Name", "Jan van der Berg", "van der Berg, Jan"),
        ("Joueur", "LE GALL Anne Marie", "LE GALL, Anne Marie"),
        ("Nom Prénom", "Le Gall Anne", "Le Gall, Anne"),
        ("Ad Soyad", "Ali Can Yılmaz", "Yılmaz, Ali Can"),
        ("İsim Soyisim", "Ilgın Işık", "Işık, Ilgın"),
        ("Name", "Berg,Jan", "Berg, Jan"),
        ("Name", "Praveen", "Praveen"),
    ],
)
def test_a_name_in_one_column(entries, heading, cell, name):
    assert entries(f"{heading}\n{cell}\n")["players"][0]["name"] == name


@pytest.mark.parametrize(
    "cell",
    [
        "2009-07-21",
        "2009/7/21",
        "21.7.09",
        "7/21/2009",
        "21-Jul-09",
        "July 21, 2009",
        "21 juillet 2009",
        "21. Juli 2009",
        "21 de julio de 2009",
        "21 Temmuz 2009",
        "mardi 21 juil. 2009",
        "20090721",
        "21072009",
        "40015",
        "2009-07-21T00:00:00",
    ],
)
def test_spellings_of_a_date(cell):
    assert read_day(cell, DateOrder.UNKNOWN) == (2009, 7, 21)


def test_an_ambiguous_date_is_asked_about(entries):
    sheet = "Name,Born\nAda,03/04/2009\n"
    answer = entries(sheet)
    assert (answer["players"][0]["birth_date"], answer["findings"][0]["code"]) == (None, "date-ambiguous")
    assert [entries(sheet, "--dates", order)["players"][0]["birth_date"] for order in ("dmy", "mdy")] == [
        "2009-04-03",
        "2009-03-04",
    ]
    assert entries(f"{sheet}Bob,12/25/2001\n")["players"][0]["birth_date"] == "2009-03-04"
    assert entries(f"{sheet}Bob,12/25/2001\nCy,25/12/2001\n")["players"][0]["birth_date"] is None
    with pytest.raises(AmbiguousDate):
        read_day("3-4-09", DateOrder.UNKNOWN)


def test_ids_as_spreadsheets_show_them():
    assert {
        whole_number(each)
        for each in ("90000011.0", "90.000.011", "90 000 011", "9.0000011E+07", "90000011,00")
    } == {90000011}
    with pytest.raises(BadValue):
        whole_number("9.00E+07")


def test_problems_are_named_by_row_and_column(entries):
    findings = entries("Open\n\nName;Elo;Born\nAda;strong;2009\n;1500;31.02.2009\n;1600\n")["findings"]
    assert [(each["line"], each["column"]) for each in findings] == [(4, 2), (5, 3), (6, 1)]
    assert findings[0]["message"].startswith("Row 4, column B (Elo): “strong”")


def test_without_headings_the_columns_are_guessed_and_that_is_said(entries):
    answer = entries("Ångström, Zoë\t90000011\t1875\t2009-07-21\n")
    assert (people(answer), answer["findings"][0]["code"]) == (PEOPLE[:1], "columns-guessed")


def far_flung():
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["XFD1048576"] = "Name", "x"
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def with_cells(cells):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for place, text in cells.items():
            sheet.write(place, text)
    return file.getvalue()


def swollen():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(201 * 1024**2))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"%PDF-1.4", "PDF"),
        (lambda: bytes(range(256)), "not a sheet"),
        (lambda: as_xlsx(CLEAN)[:900], "damaged"),
        (lambda: b"Elo;Club\n1500;Rook", "No column holds the names"),
        (lambda: b'Name;Elo\n"Ada;1500\nBob;1600', "Row 2 opens a quotation mark"),
        (lambda: b"Name\n" + b"A\n" * 200_001, "200000 rows"),
        (far_flung, "200000 rows"),
        (lambda: with_cells({"A1": "Name", "GR20001": "x"}), "4 million cells"),
        (lambda: with_cells({f"A{row}": "x" * 32_000 for row in range(1, 1252)}), "40 million characters"),
        (lambda: b"Name;Club\n" + (b"a;" * 99 + b"\n") * 41_000, "4 million cells"),
        (swollen, "unpack"),
    ],
)
def test_what_is_no_sheet_is_refused_with_its_cause(entries, make, cause):
    code, message = entries(make())
    assert (code, cause in message) == (2, True)


def test_no_exported_cell_is_a_formula():
    cells = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1+1"]
    sheet = writing.Sheet(_("Title"), ["=heading"], [[cell] for cell in cells])
    assert all(
        line.startswith("'") for line in writing.as_csv(sheet, ";", "cp1252").decode("cp1252").splitlines()
    )
    assert {
        row[0].data_type for row in openpyxl.load_workbook(io.BytesIO(writing.as_xlsx(sheet))).active
    } == {"s"}


@pytest.mark.parametrize(
    ("cell", "read"),
    [
        ("10.001", "10001"),
        ("10,001.00", "10001"),
        ("1.0001E+04", "10001"),
        ("0042.0", "0042"),
        ("1E234", "1E234"),
    ],
)
def test_a_national_id_that_a_spreadsheet_took_for_a_number(cell, read):
    assert NATIONAL_ID.read(cell) == read


def test_padding_and_wide_digits(entries):
    others = "Vos, Ida;1500\r\n" * 20
    player = entries(f"Name;Elo\r\nÅngström, Zoë\0;１８７５\r\n{others}\x1a")["players"][0]
    assert (player["name"], player["rating"]) == ("Ångström, Zoë", 1875)

"""What each column is taken for, and which rows are people. The layouts are real, and the people invented."""

import json

import pytest

from config.cli import main
from tests.outside import case_path, listed


@pytest.fixture
def entries(tmp_path, capsys):
    def run(text, *options):
        (path := tmp_path / "sheet").write_text(text, encoding="utf-8")
        assert main(["entries", str(path), "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def values(answer, key):
    return [player[key] for player in answer["players"]]


def codes(answer):
    return [finding["code"] for finding in answer["findings"]]


def reported_faults():
    cases = json.loads(case_path("faults/expected.json").read_text())
    return [pytest.param(case, id=case["kind"]) for case in cases if case["command"].startswith("entries")]


@pytest.mark.parametrize("case", listed(reported_faults))
def test_reported_faults(entries, case):
    folder = case_path("faults")
    _command, name, *options = case["command"].split()
    answer = entries((folder / name).read_text(encoding="utf-8"), *options)
    assert {key: values(answer, key) for key in case["expected"]} == case["expected"]


TOVE = {
    "name": "Aldervane, Tove",
    "fide_id": 90000011,
    "rating": 2105,
    "birth_date": "1996-03-14",
    "sex": "w",
    "title": "WFM",
    "federation": "NOR",
    "national_id": "184406",
    "national_rating": 2050,
    "club": "Mill Lane",
    "email": "tove@example.org",
}
# Headings, a row, and the facts that this layout lacks.
EXPORTS = {
    "Swiss-Manager in German": (
        "Nr;Name;Titel;Identnr;EloNat;EloInt;Geburt;Fed;Sex;Typ;Gr;KlubNr;Klub;FideIdent;Quelle;Pkt;Wtg1;Rang;"
        "Nachname;Vorname;Atitel",
        "1;Aldervane Tove;WFM;184406;2050;2105;14.03.1996;NOR;W;;;12;Mill Lane;90000011;;1;1;1;"
        "Aldervane;Tove;",
        "email",
    ),
    "Swiss-Manager in English": (
        "No;Name;Title;ID no;Rtg Nat;Rtg Int;Birth;Fed;Sex;Type;Gr;Clubno;Club;FIDE-No;Surname;First name",
        "1;Aldervane Tove;WFM;184406;2050;2105;1996/03/14;NOR;w;U30;;12;Mill Lane;90000011;Aldervane;Tove",
        "email",
    ),
    "chess-results.com": (
        "Starting rank\nNo.\t\t\tName\tID\tFideID\tFED\tRtgN\tRtgI\tsex\tTyp\tClub/City",
        "1\t\tWFM\tAldervane, Tove\t184406\t90000011\tNOR\t2050\t2105\tw\tU30\tMill Lane\n"
        "You find all details to this tournament under https://example.org/tnr1.aspx",
        "email birth_date",
    ),
    "chess-results.com in Portuguese": (
        "Nº.;;Nome;ID;ID FIDE;FED;EloI;EloN;sexo;Clube/Cidade",
        "1;WFM;Aldervane, Tove;184406;90000011;NOR;2105;2050;w;Mill Lane",
        "email birth_date",
    ),
    "chess-results.com in German": (
        "Nr.;;Name;PNr;FideID;Land;Elo;Verein/Ort",
        "1;WFM;Aldervane, Tove;184406;90000011;NOR;2105;Mill Lane",
        "email birth_date sex national_rating",
    ),
    "Vega": (
        "NAME;COUNTRY;BIRTHDAY;G;TITLE;IDFIDE;ELOFIDE; IDNAT;ELONAT;K",
        "Aldervane, Tove   ;NOR;14.03.96;f;WFM;90000011;2105;184406;2050;20",
        "email club",
    ),
    "Papi": (
        "Ref;NrFFE;Nom;Prenom;Sexe;NeLe;Cat;Elo;Rapide;Federation;ClubRef;Club;Fide;FideCode;FideTitre;EMail",
        "2;184406;Aldervane;Tove;F;14/03/1996;SenF;2105;1990;NOR;77;Mill Lane;F;90000011;ff;tove@example.org",
        "national_rating",
    ),
    "FIDE's list": (
        "ID Number;Name;Fed;Sex;Tit;WTit;OTit;SRtng;RRtng",
        "90000011;Aldervane, Tove;NOR;F;WFM;WFM;;2105;1990",
        "email club national_id national_rating birth_date",
    ),
    "a Dutch club": (
        "Relatienummer;Achternaam;Voornaam;Rating;FIDE;FIDE-ID;Geb.datum;M/V;Titel;Land;Vereniging",
        "184406;Aldervane;Tove;2050;2105;90000011;14-3-1996;V;WFM;NOR;Mill Lane",
        "email",
    ),
    "a web form": (
        "Timestamp;Email Address;What is your name?;Parent's name;Title;Your date of birth *;"
        "FIDE ID if you have one;Rating;FIDE rating (standard);Which club do you play for?;"
        "Are you a club member?",
        "2026/01/02 10:00;tove@example.org;Tove Aldervane;Al Vane;Ms;3/14/1996;"
        "90000011;2050;2105;Mill Lane;Yes",
        "sex title federation national_id",
    ),
}


@pytest.mark.parametrize("program", EXPORTS)
def test_exports_of_other_programs(entries, program):
    headings, row, lacking = EXPORTS[program]
    answer = entries(f"{headings}\n{row}\n")
    assert [{key: each[key] for key in TOVE} for each in answer["players"]] == [
        TOVE | dict.fromkeys(lacking.split())
    ]
    assert "error" not in {each["severity"] for each in answer["findings"]}


@pytest.mark.parametrize("vague", ["ID", "FIN", "FIDE", "ID number"])
def test_an_exact_heading_wins_wherever_it_stands(entries, vague):
    for sheet in (
        f"Name;{vague};FIDE ID\nAda;184406;90000011\nBob;327719;",
        f"Name;FIDE ID;{vague}\nAda;90000011;184406\nBob;;327719",
    ):
        assert values(entries(sheet), "fide_id") == [90000011, None]


def test_a_bare_id_is_read_with_a_warning(entries):
    answer = entries("ID;Name\n90000011;Ada")
    assert (values(answer, "fide_id"), codes(answer)) == ([90000011], ["column-assumed"])
    assert entries("ID;Name\n1;Ada\n2;Bob")["unused_columns"] == ["A (ID)"]


@pytest.mark.parametrize(
    ("heading", "cells", "key"),
    [
        ("FIDE ID", ("2105", "1960"), "fide_id"),
        ("Classement", ("1", "2"), "rating"),
        ("Title", ("Mr", "Ms"), "title"),
        ("Club", ("yes", "no"), "club"),
    ],
)
def test_cells_that_contradict_their_heading_are_not_stored(entries, heading, cells, key):
    answer = entries(f"Name;{heading}\nAda;{cells[0]}\nBob;{cells[1]}")
    assert (values(answer, key), codes(answer)) == ([None, None], ["column-contradicted"])
    assert answer["unused_columns"] == [f"B ({heading})"]


def test_row_numbers_under_fide_id_get_a_warning(entries):
    assert codes(entries("Name;FIDE ID\nAda;1\nBob;2")) == ["column-contradicted"]


def test_one_rating_among_fide_ids_gets_a_warning(entries):
    [finding] = entries("Name;FIDE ID\nAda;90000011\nBob;1875\nCy;90000012")["findings"]
    assert (finding["code"], finding["line"], finding["column"]) == ("cell-doubtful", 3, 2)


@pytest.mark.parametrize(
    ("heading", "cells", "titles"),
    [("", "I II FM", [None, None, "FM"]), ("Title", "I II", [None, None]), ("Título", "MF MI", ["FM", "IM"])],
)
def test_titles_among_national_classes_and_in_other_languages(entries, heading, cells, titles):
    rows = "".join(f"\n{cell};Ada;1500" for cell in cells.split())
    assert values(entries(f"{heading};Name;Elo{rows}"), "title") == titles


def test_the_table_names_the_unused_columns_and_shows_every_value(tmp_path, capsys):
    (path := tmp_path / "sheet").write_text("Name;Diet;Paid;Byes;;\nAda;vegan;owes 15;1-2;;late")
    assert main(["entries", str(path)]) == 0
    table = capsys.readouterr().out
    assert "Columns not used: B (Diet); F\n" in table
    assert "byes: [1, 2]; is_paid: False" in table


@pytest.mark.parametrize("order", [slice(None), slice(None, None, -1)])
def test_of_two_columns_for_one_fact_each_row_gives_the_filled_one(entries, order):
    rows = [
        ("date_of_birth", "Year of birth (YYYY)"),
        ("2009-08-19", "2009"),
        ("", "2014"),
        ("1958-02-03", "0"),
    ]
    sheet = "\n".join(
        f"{name};{';'.join(row[order])}" for name, row in zip(("Name", "A", "B", "C"), rows, strict=True)
    )
    answer = entries(sheet)
    assert (values(answer, "birth_date"), codes(answer)) == (["2009-08-19", "2014", "1958-02-03"], [])


def test_two_columns_that_differ_are_named(entries):
    answer = entries("Name;Born;Birth year;Phone;Mobile\nAda;2009-08-19;2008;;061\nBob;;;020;062")
    assert (values(answer, "birth_date"), values(answer, "phone")) == ([None, None], ["061", "020"])
    assert [(each["severity"], each["line"], each["column"]) for each in answer["findings"]] == [
        ("error", 2, 3),
        ("warning", 3, 5),
    ]


def test_a_heading_can_say_the_order_of_its_dates(entries):
    assert values(entries("Name;Born (MM/DD/YYYY)\nAda;03/04/2009"), "birth_date") == ["2009-03-04"]


@pytest.mark.parametrize(
    ("sheet", "options", "names"),
    [
        (
            "Rk.,Name\n1,Lunde Ferrer  Mateo \n2,Brisk  Osmund Jarl",
            (),
            ["Lunde Ferrer, Mateo", "Brisk, Osmund Jarl"],
        ),
        (
            "Name\nLunde Ferrer  Mateo\nBrisk Osmund",
            ("--surname-first",),
            ["Lunde Ferrer, Mateo", "Brisk, Osmund"],
        ),
        ("Name\nJan  Smit\nAda Vos\nBo Berg", (), ["Smit, Jan", "Vos, Ada", "Berg, Bo"]),
        ("Name\nJan  Smit", ("--given-name-first",), ["Smit, Jan"]),
        ("First and last name\nJan  Smit", (), ["Smit, Jan"]),
        ("Nome e sobrenome\nAna Silva", (), ["Silva, Ana"]),
        ("Name;Nachname;Vorname\nVos Ada;Vos;Ada\nBerg, Bo;;", (), ["Vos, Ada", "Berg, Bo"]),
        ("Name;Vorname\nVos, Ada;Ada\nvon Berg;", (), ["Vos, Ada", "von Berg"]),
        ("Nome completo;Apelido\nAna Maria Silva;Silva", (), ["Silva, Ana Maria"]),
        ("Nombre;Primer apellido;Segundo apellido\nMateo;Lunde;Ferrer", (), ["Lunde Ferrer, Mateo"]),
        ("Name\nWFM Aldervane, Tove\nIM Jun", (), ["Aldervane, Tove", "IM, Jun"]),
    ],
)
def test_names(entries, sheet, options, names):
    assert values(entries(sheet, *options), "name") == names


@pytest.mark.parametrize(
    ("title", "women_title", "read"),
    [
        ("FM/WIM", "", ("FM", "WIM")),
        ("WIM, FM", "", ("FM", "WIM")),
        ("IM", "WGM", ("IM", "WGM")),
        ("", "WIM", ("WIM", None)),
        ("WIM", "WIM", ("WIM", None)),
    ],
)
def test_two_titles(entries, title, women_title, read):
    [player] = entries(f"Name;Tit;WTit\nAda;{title};{women_title}")["players"]
    assert (player["title"], player["women_title"]) == read


def test_titles_without_any_headings_are_not_taken_for_the_names(entries):
    [player] = entries("1\tIM\tDrevik, Pal\t90000045\tNOR\t2388")["players"]
    assert (player["name"], player["title"], player["federation"]) == ("Drevik, Pal", "IM", "NOR")


@pytest.mark.parametrize(
    ("heading", "cells", "sexes"), [("Sexo", "HM", "mw"), ("Sexo", "VM", "mw"), ("Geslacht", "VM", "wm")]
)
def test_m_is_a_woman_beside_h(entries, heading, cells, sexes):
    assert values(entries(f"Name;{heading}\nA;{cells[0]}\nB;{cells[1]}"), "sex") == list(sexes)


@pytest.mark.parametrize(
    "sheet",
    [
        "Name;Elo\nSum Wei;1500",
        "Name;Elo\nCount Basil;1500",
        "Surname;First name\nSum;Wei",
        "Club;Name\nTotal Chess;Ada Vos",
    ],
)
def test_a_person_is_no_total(entries, sheet):
    answer = entries(sheet)
    assert (len(answer["players"]), "row-skipped" in codes(answer)) == (1, False)


@pytest.mark.parametrize(
    "row", ["Sum;3000", "Total: 2 players", "Sum of fees;50", "Totaal aantal;2", "Soma;2"]
)
def test_a_total_is_left_out_but_can_be_kept(entries, row):
    sheet = f"Name;Elo\nAda;1500\n{row}"
    assert (values(entries(sheet), "name"), codes(entries(sheet))) == (["Ada"], ["row-skipped"])
    assert len(entries(sheet, "--keep-row", "3")["players"]) == 2


@pytest.mark.parametrize("cell", ["-", "0", "000", "n/a", "N.A.", "none", "geen", "pending", "---", "x"])
def test_what_stands_for_no_membership_number(entries, cell):
    assert values(entries(f"Name;Membership number\nAda;{cell}"), "national_id") == [None]


def test_a_column_for_each_round_s_bye(entries):
    sheet = "Name;Bye R1;Byes [Round 3];Bye 4\nAda;1;1;\nBob;;no;½\nCy;x;;0"
    assert values(entries(sheet), "byes") == [[1, 3], [4], [1]]

"""Every reader turns the same bytes into the same name."""

import json
import random

import pytest

from config.cli import main
from config.core.decoding import CODE_PAGES, code_page_for, code_page_named, decode
from tests.samples import PLAYERS, player, text

NAMES = {
    "cp1254": "Işık, Çağla",
    "cp1250": "Wałęsa, Łucja",
    "cp1251": "Петров, Иван",
    "cp1252": "Þórsson, Davíð",
    "cp850": "Müller, José",
    "mac-roman": "Ångström, Zoë",
}
TRF_COMMANDS = [
    "validate",
    "convert --to trf26",
    "pairings --check",
    "standings",
    "rate --list standard",
    "norms",
]


def trf_of(name):
    return text(players=[player(1, "3 w 1", "5 b 1", "2 w =", name=name), *PLAYERS[1:]])


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, data, *options):
        (path := tmp_path / "file").write_bytes(data)
        code = main([*command.split(), str(path), *options])
        return code, *capsys.readouterr()

    return run


def names_read(run, name, encoding, *options):
    sheet = run("entries", f"Name;Elo\n{name};1500".encode(encoding), "--json", *options)[1]
    table = run("standings", trf_of(name).encode(encoding), "--json", *options)[1]
    return json.loads(sheet)["players"][0]["name"], json.loads(table)["standings"][0]["name"]


@pytest.mark.parametrize(("encoding", "name"), NAMES.items())
def test_a_sheet_and_a_trf_give_the_name_of_the_chosen_code_page(run, encoding, name):
    assert names_read(run, name, encoding, "--encoding", encoding) == (name, name)


def test_without_a_choice_both_assume_windows_1252(run):
    assert names_read(run, NAMES["cp1254"], "cp1254") == ("Iþýk, Çaðla", "Iþýk, Çaðla")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_needs_no_choice_and_ignores_one(run, encoding):
    name = NAMES["cp1254"]
    assert names_read(run, name, encoding, "--encoding", "cp1251") == (name, name)
    assert not decode(name.encode(encoding) * 3).is_assumed


@pytest.mark.parametrize("command", [*TRF_COMMANDS, "entries"])
def test_every_command_names_the_code_page_and_refuses_an_unknown_one(run, command):
    source = "Name\n{}".format if command == "entries" else trf_of
    data = source(NAMES["cp1254"]).encode("cp1254")
    said = "".join(run(command, data, "--encoding", "Windows-1254")[1:])
    assert ("Windows-1254" in said, "--encoding" in said) == (True, True)
    assert "--encoding" not in "".join(run(command, source("Plain, Pat").encode())[1:])
    for unknown in ("klingon", "rot13", "", "a\0"):
        code, _output, message = run(command, data, "--encoding", unknown)
        assert (code, "is not a known code page" in message) == (2, True)


def test_headings_that_the_wrong_code_page_hides_are_refused_with_the_note(run):
    code, _output, message = run("entries", "Adı\nÇağla".encode("cp1254"))
    assert (code, "--encoding" in message) == (2, True)


def test_no_short_list_of_names_is_taken_for_unicode():
    chance = random.Random(3)
    for _try in range(150):
        page, name = chance.choice(list(NAMES.items()))
        names = "\r\n".join(chance.choice((name, "Plain, Pat")) for _line in range(chance.randrange(4)))
        for whole in (f"{names}\n{name}", f"Name\n{names}"):
            assert decode(whole.encode(page), page).text == whole


def test_names_of_code_pages():
    assert [code_page_named(page) for page in CODE_PAGES] == list(CODE_PAGES)
    assert [code_page_for(each) for each in ("tr-TR,tr;q=0.9", "pl", "nl-BE,tr", "")] == [
        "cp1254",
        "cp1250",
        "cp1252",
        "cp1252",
    ]

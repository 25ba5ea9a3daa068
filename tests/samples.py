"""Small TRF files with invented people. They are laid out here by hand, apart from the product's table."""

from gacrux.trf2json import trf2json

from trf.format.validator import validate

HEADERS = [
    "012 Lantern Weekend",
    "022 Ghent",
    "032 BEL",
    "042 2026/11/14",
    "052 2026/11/15",
    "102 IA Weigh, Wilma (90000900)",
    "132" + " " * 88 + "26/11/14  26/11/14  26/11/15",
]


def player(number, *cells, name=None, sex="m", title="", rating=None, federation="BEL", fide_id=None, **more):
    """A cell is written like `2 w 1` or `0000 - H`."""
    worth = {"1": 1, "+": 1, "W": 1, "U": 1, "F": 1, "=": 0.5, "H": 0.5, "D": 0.5, "?": 0.5}
    points = more.get("points", f"{sum(worth.get(cell[-1:], 0) for cell in cells):.1f}")
    return (
        f"001 {number:>4} {sex:1}{title:>3} {name or f'Player{number}, Pat':33} "
        f"{2000 - number if rating is None else rating:>4} {federation:3} "
        f"{90_000_000 + number if fide_id is None else fide_id:>11} {more.get('birth', '1990/04/23'):10} "
        f"{points:>4} {more.get('rank', number):>4}" + "".join(f"  {cell:>8}" for cell in cells)
    )


# Five players and three rounds: five games played, one forfeit, and a bye of three kinds.
PLAYERS = [
    player(1, "3 w 1", "5 b 1", "2 w =", name="Møller-Šimić, Zoë", sex="w", title="WGM"),
    player(2, "4 b =", "3 w +", "1 b ="),
    player(3, "1 b 0", "2 b -", "4 w 0"),
    player(4, "2 w =", "0000 - H", "3 b 1"),
    player(5, "0000 - U", "1 w 0", "0000 - Z"),
]


def text(*more, headers=HEADERS, players=PLAYERS):
    return "".join(f"{line}\r\n" for line in (*headers, *players, *more))


def trf(*more, **parts):
    return text(*more, **parts).encode()


def changed(old, new):
    assert old in text()
    return text().replace(old, new, 1).encode()


def read(data):
    verdict = validate(data)
    assert verdict.document, [str(finding.message) for finding in verdict.findings]
    return verdict.document


def codes(findings):
    return [finding.code for finding in findings]


def found(data, code):
    return [finding for finding in validate(data).findings if finding.code == code]


def games_by_column(data):
    """Round, player, opponent, colour and result of each game, read with nothing but the format's columns."""
    lines = [
        line
        for line in data.decode(errors="replace").replace("\r", "\n").split("\n")
        if line.startswith("001")
    ]
    return {
        (number, int(line[4:8]), int(line[at : at + 4]), line[at + 5], line[at + 7 : at + 8].strip())
        for line in lines
        for number, at in enumerate(range(91, len(line), 10), 1)
        if line[at : at + 4].strip(" 0")
    }


def read_by_gacrux(data):
    reader = trf2json()
    reader.parse_file(data.decode("ascii"), 0)
    assert reader.get_status() == 0, reader.chessjson["status"]
    return reader.get_tournament(1)

"""The one table of TRF columns, which drives both the reader and the writer. Columns count from 1."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

Value = str | int | Decimal | None


class Content(Enum):
    TEXT = auto()
    CODE = auto()  # Text that is set to the right, like a number.
    WHOLE = auto()
    POINTS = auto()


TEXT, CODE, WHOLE, POINTS = Content


@dataclass(frozen=True)
class Field:
    name: str
    first: int
    last: int
    content: Content = WHOLE

    @property
    def width(self) -> int:
        return self.last - self.first + 1

    def shifted(self, by: int) -> "Field":
        return Field(self.name, self.first + by, self.last + by, self.content)

    def format(self, value: Value) -> str:
        """Always exactly as wide as the field, so that no value can shift a column."""
        text = format_points(value, self.width) if isinstance(value, Decimal) else str(value or "")
        if self.content is TEXT:
            return text[: self.width].ljust(self.width)
        if len(text) > self.width:
            raise ValueError(f"{self.name} {text} does not fit columns {self.first}-{self.last}")
        return text.rjust(self.width)


def format_points(points: Decimal, width: int) -> str:
    """One decimal, as the format asks, unless the value needs more or the field is too narrow."""
    exact = f"{points.normalize():f}"
    text = exact if "." in exact else f"{exact}.0"
    if len(text) > width and text.startswith("0."):
        return text[1 : width + 1]
    return text if len(text) <= width else exact[:width].rstrip(".")


@dataclass(frozen=True)
class Layout:
    fields: tuple[Field, ...]
    repeated: Field | None = None  # The first of any number of like fields, each one blank apart.

    @cached_property
    def columns(self) -> Mapping[str, tuple[int, int]]:
        return {field.name: (field.first, field.last) for field in self.fields}

    @cached_property
    def _slices(self) -> list[tuple[str, slice]]:
        return [(field.name, slice(field.first - 1, field.last)) for field in self.fields]

    @cached_property
    def _gaps(self) -> list[int]:
        used = {column for field in self.fields for column in range(field.first, field.last + 1)}
        end = self.repeated.first if self.repeated else self.fields[-1].last + 2
        return [column for column in range(4, end) if column not in used]

    def nth(self, index: int) -> Field:
        assert self.repeated
        return self.repeated.shifted(index * (self.repeated.width + 1))

    def split(self, line: str) -> dict[str, str]:
        return {name: line[span].strip() for name, span in self._slices}

    def split_repeated(self, line: str) -> list[str]:
        if not self.repeated:
            return []
        width = self.repeated.width
        return [line[at : at + width].strip() for at in range(self.repeated.first - 1, len(line), width + 1)]

    def first_filled_gap(self, line: str) -> int | None:
        """The first column that should be blank and is not."""
        length = len(line)
        for column in self._gaps:
            if column <= length and line[column - 1] != " ":
                return column
        if self.repeated:
            for column in range(self.repeated.last + 1, length + 1, self.repeated.width + 1):
                if line[column - 1] != " ":
                    return column
        return None

    def join(self, code: str, values: Mapping[str, Value], repeated: Iterable[Value] = ()) -> str:
        line = code
        for field in self.fields:
            line = line.ljust(field.first - 1) + field.format(values.get(field.name))
        if self.repeated:
            line = line.ljust(self.repeated.first - 1) + " ".join(map(self.repeated.format, repeated))
        return line.rstrip()


_PERSON = (
    Field("number", 5, 8),
    Field("sex", 10, 10, TEXT),
    Field("title", 11, 13, CODE),
    Field("name", 15, 47, TEXT),
    Field("rating", 49, 52),
    Field("federation", 54, 56, TEXT),
    Field("id", 58, 68, CODE),
    Field("birth", 70, 79, TEXT),
)
PLAYER = Layout((*_PERSON, Field("points", 81, 84, POINTS), Field("rank", 86, 89)))
NATIONAL = Layout(_PERSON)

# A round's cell is `oooo c r` and two blanks: opponent, colour, result. Its date in 132 stands above it.
FIRST_CELL = 92
CELL_STEP = 10
CELL_WIDTH = 8


def cell_columns(round_number: int) -> tuple[int, int]:
    first = FIRST_CELL + CELL_STEP * (round_number - 1)
    return first, first + CELL_WIDTH - 1


def join_cells(head: str, cells: Iterable[str]) -> str:
    return (head.ljust(FIRST_CELL - 1) + "".join(cell.ljust(CELL_STEP) for cell in cells)).rstrip()


OLD_TEAM = Layout((Field("name", 5, 36, TEXT),), Field("member", 37, 40))
TEAM = Layout(
    (
        Field("number", 5, 7),
        Field("name", 9, 40, TEXT),
        Field("nickname", 42, 46, TEXT),
        Field("strength", 48, 53, CODE),
        Field("match_points", 55, 60, POINTS),
        Field("game_points", 62, 67, POINTS),
        Field("rank", 69, 71),
    ),
    Field("member", 74, 77),
)
RANKING_METHOD = Layout((Field("federation", 5, 7, TEXT), Field("method", 9, 13, TEXT)))


def _symbols_with_points(count: int, first_column: int) -> Layout:
    pair = Field("symbol", first_column, 6, TEXT), Field("points", 7, 10, POINTS)
    fields = (replace(each.shifted(9 * n), name=f"{each.name}{n}") for n in range(count) for each in pair)
    return Layout(tuple(fields))


GAME_POINTS = _symbols_with_points(6, first_column=6)
MATCH_POINTS = _symbols_with_points(3, first_column=5)
EXTRA_POINTS = Layout((Field("number", 5, 8),), Field("points", 10, 13, POINTS))  # XXA

BYES, ACCELERATION, BARRED, UNUSUAL_POINTS = "240", "250", "260", "299"
LINE_UP, TEAM_BYES, FORFEITED_MATCH = "300", "320", "330"
FOR_THE_TABLE_ONLY = 999  # As the round of 299. gacrux then leaves the points out of the pairing.
RECORDS = {
    BYES: Layout((Field("kind", 5, 5, TEXT), Field("round", 7, 9)), Field("id", 11, 14)),
    ACCELERATION: Layout(
        (
            Field("match_points", 5, 8, POINTS),
            Field("points", 10, 13, POINTS),
            Field("first_round", 15, 17),
            Field("last_round", 19, 21),
            Field("first_id", 23, 26),
            Field("last_id", 28, 31),
        )
    ),
    BARRED: Layout((Field("first_round", 5, 7), Field("last_round", 9, 11)), Field("id", 13, 16)),
    UNUSUAL_POINTS: Layout(
        (
            Field("kind", 5, 5, TEXT),
            Field("match_points", 8, 11, POINTS),
            Field("points", 14, 17, POINTS),
            Field("round", 20, 22),
        ),
        Field("id", 24, 27),
    ),
    LINE_UP: Layout(
        (Field("round", 5, 7), Field("team", 9, 11), Field("opponent", 13, 15)), Field("player", 17, 20)
    ),
    TEAM_BYES: Layout(
        (Field("match_points", 5, 8, POINTS), Field("points", 10, 13, POINTS)), Field("team", 15, 17)
    ),
    FORFEITED_MATCH: Layout(
        (Field("kind", 5, 6, TEXT), Field("round", 8, 10), Field("team", 12, 14), Field("opponent", 16, 18))
    ),
}
# As Sharly Chess spaces 299.
NARROW_UNUSUAL_POINTS = Layout(
    (
        Field("kind", 5, 5, TEXT),
        Field("match_points", 7, 10, POINTS),
        Field("points", 12, 15, POINTS),
        Field("round", 17, 19),
    ),
    Field("id", 21, 24),
)

# Records whose whole value is text from column 5, and the `Document` attribute that holds it.
TEXT_HEADERS = {
    "012": "name",
    "022": "city",
    "032": "federation",
    "092": "event_type",
    "102": "chief_arbiter",
    "122": "time_control_text",
    "182": "program",
    "192": "system_code",
    "222": "time_control_code",
    "352": "board_colours",
}

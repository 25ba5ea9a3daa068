"""Builds the Access database of a Papi file. It leans on private parts of pyOpenVBA, which is pinned."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any

from pyopenvba.access import AccessDatabase, ColumnSpec, IndexSpec, Table
from pyopenvba.access._btree import entry_bytes, sort_key
from pyopenvba.access._index import IndexEntry

from trf.format.papi import schema

_ADMIN, _USERS, _CREATOR = 0x0000, 0x0100, 0x0105  # Each is combined with the owner's SID.
_INHERITED = ((_CREATOR, 0xF00FE, True),)
# The library's empty database has no permissions. These are a real file's: who, what, and if it is inherited.
_PERMISSIONS = {
    "MSysObjects": ((_ADMIN, 0x60000, False), (_USERS, 0x14, False)),
    "MSysQueries": ((_ADMIN, 0x60000, False), (_USERS, 0x14, False)),
    "MSysACEs": ((_ADMIN, 0x60000, False),),
    "Databases": ((_ADMIN, 0x60000, False),),
    "MSysRelationships": ((_ADMIN, 0xE0000, False), (_USERS, 0x14, False)),
    "MSysDb": ((_ADMIN, 0x6000E, False), (_USERS, 0xE, False)),
    "Tables": ((_ADMIN, 0x60001, False), (_USERS, 0xFFEFF, True), *_INHERITED),
    "Relationships": ((_ADMIN, 0x60001, False), (_USERS, 0xFFFFF, True), *_INHERITED),
}
_OF_OUR_TABLES = ((_ADMIN, 0xF00FE, False), (_USERS, 0xFFEFF, False))
_PLAYER_INDEXES = (
    *(IndexSpec(name, (name,), unique=True) for name in schema.UNIQUE_COLUMNS),
    IndexSpec("Nom", ("Nom", "Prenom")),
    *(IndexSpec(name, ((name, False),)) for name in ("Elo", "Rapide")),
)


class _RisingTree:
    """An index whose keys come in order. The library reads and writes a whole page for each key.

    Here the keys that fit on the last page wait, and are written together. The library still takes each one
    that fills a page, so the file is the same.
    """

    def __init__(self, tree: Any) -> None:
        self.tree = tree
        self.leaf: Any = None
        self.last: Any = None
        self.waiting: list[Any] = []
        self.prefix, self.room = b"", 0  # What the leaf's entries leave out, and its free bytes.

    def insert(self, key: bytes, page: int, row: int) -> bool:
        """Says whether the key is new."""
        before, self.last = self.last, IndexEntry(key, page, row, None)
        assert before is None or sort_key(before) < sort_key(self.last)
        stored = entry_bytes(self.last)
        self.room -= len(stored) - len(self.prefix)
        if self.room >= 0 and stored.startswith(self.prefix):
            self.waiting.append(self.last)
        else:
            self.flush()
            self.tree.insert(key, page, row)
            self.leaf = self.tree._descend(stored)[-1].page
            self.prefix = entry_bytes(self.leaf.entries[0])[: self.leaf.prefix_length]
            self.room = self.leaf.free_space
        return before is None or before.key != key

    def flush(self) -> None:
        if self.waiting:
            self.tree._rewrite(self.leaf, [*self.leaf.entries, *self.waiting])
            self.waiting, self.room = [], 0


class _Table(Table):  # type: ignore[misc]
    """The players. No row is added once one has been read."""

    def _btree(self, position: int, real: Any) -> Any:
        return self._db.trees.setdefault(position, _RisingTree(super()._btree(position, real)))

    def rows_with_ids(self) -> Iterator[Any]:
        """Each new index reads them all."""
        self._db.players = self._db.players or list(super().rows_with_ids())
        yield from self._db.players

    def _check_unique(self, values: Mapping[str, object], exclude: object) -> None:
        """The library takes two nulls for a duplicate, and Access does not. `writing` sees to uniqueness."""


class _Database(AccessDatabase):  # type: ignore[misc]
    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self.trees: dict[int, _RisingTree] = {}
        self.players: list[Any] = []

    def table(self, name: str) -> Table:
        table = super().table(name)
        return _Table(self, table.definition, table.name) if name == "JOUEUR" else table

    def _default_aces(self) -> list[dict[str, object]]:
        return self.permissions(_OF_OUR_TABLES)

    def permissions(self, grants: Sequence[tuple[int, int, bool]]) -> list[dict[str, object]]:
        owner = int.from_bytes(next(each.owner for each in self.catalog() if each.name == "MSysDb"))
        return [
            {"SID": (owner ^ who).to_bytes(2), "ACM": mask, "FInheritable": is_inherited}
            for who, mask, is_inherited in grants
        ]


def build_database(
    info: Mapping[str, str], players: Sequence[Mapping[str, Any]], progress: Callable[[float], None]
) -> bytes:
    """`players` come by rising `Ref`, since the counter follows the last one."""
    database = _Database((files("pyopenvba") / "_templates/blank_files/engine_skeleton.mdb").read_bytes())
    objects = {each.name: each.id for each in database.catalog()}
    for name, grants in _PERMISSIONS.items():
        for row in database.permissions(grants):
            database.table("MSysACEs").insert_row(row | {"ObjectId": objects[name]})
    contents: dict[str, Sequence[Mapping[str, Any]]] = {
        "INFO": [{"Variable": name, "Value": value} for name, value in info.items()],
        "JOUEUR": players,
        "RES": [{"Ref": code, "Str": f" {text} "} for code, text in enumerate(schema.RESULT_TEXTS)],
    }
    for name, columns in schema.TABLES.items():
        key = columns[0].name
        specs = [
            ColumnSpec(*each, autonumber=(name, each.name) == ("JOUEUR", key), compressed=False)
            for each in columns
        ]
        table = database.create_table(name, specs, [IndexSpec(key, (key,), unique=True, primary=True)])
        for values in contents[name]:
            table.insert_row(values)
    for done, index in enumerate(_PLAYER_INDEXES):
        progress(done / len(_PLAYER_INDEXES))
        database.create_index("JOUEUR", index)
    for tree in database.trees.values():
        tree.flush()
    return bytes(database.to_bytes())

"""Between a file that was read and a Papi file."""

from dataclasses import replace

from config.core.decoding import DEFAULT_CODE_PAGE
from config.core.errors import Refused
from ratings.rules.time_control import FideList
from trf.format.document import Document, Version
from trf.format.papi import findings as found
from trf.format.papi.reading import PapiDocument
from trf.format.papi.rows import Extras
from trf.format.papi.writing import TEAMS, write_papi
from trf.format.ranking_order import tiebreaks_to_import
from trf.format.snapshot import crosstable_of
from trf.format.validator import Verdict, validate
from trf.format.writer import Written, write_trf


def convert_to_papi(document: Document) -> Written:
    """For a document without contradictions."""
    if document.teams:
        raise Refused(TEAMS)
    table = crosstable_of(document)
    table = replace(table, tiebreaks=tiebreaks_to_import(document, table.system)[0])
    if isinstance(document, PapiDocument):
        columns = {number: person.ffe_columns() for number, person in document.people.items()}
        return write_papi(table, Extras(document.speed, document.homologation, columns))
    return write_papi(table, Extras(table.details.fide_list or FideList.STANDARD))


def validate_for_storing(data: bytes, filename: str, encoding: str = DEFAULT_CODE_PAGE) -> Verdict:
    """Of an uploaded report. A Papi file becomes a TRF, so that its contact details are never stored."""
    verdict = validate(data, filename, rating_rules=False, encoding=encoding)
    if not isinstance(document := verdict.document, PapiDocument):
        return verdict
    written = write_trf(document, document.version)
    notes = [*verdict.repairs, found.STORED_AS_TRF()]
    notes += [found.UNDATED()] if document.version is Version.TRF16 else []
    stored = validate(written.data, rating_rules=False)
    return replace(stored, findings=[*notes, *stored.findings], converted=written.data)

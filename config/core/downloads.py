"""Files as responses."""

from anyascii import anyascii
from django.http import Http404, HttpResponse
from django.utils.text import slugify

from config.core.sheets.writing import WITH_MARK, Sheet, as_csv, as_xlsx

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def attachment(data: bytes, name: str, ending: str, kind: str = "application/octet-stream") -> HttpResponse:
    headers = {
        "Content-Disposition": f'attachment; filename="{slugify(anyascii(name))[:100] or "file"}.{ending}"',
        "Cache-Control": "private, no-store",
    }
    return HttpResponse(data, kind, headers=headers)


def sheet_download(
    sheet: Sheet, name: str, ending: str, separator: str = ",", encoding: str = WITH_MARK
) -> HttpResponse:
    if ending == "xlsx":
        return attachment(as_xlsx(sheet), name, ending, XLSX)
    if ending != "csv":
        raise Http404
    charset = encoding.removesuffix("-sig")
    return attachment(as_csv(sheet, separator, encoding), name, ending, f"text/csv; charset={charset}")

"""The same rows, saved in each format."""

import csv
import io
from datetime import date

import openpyxl
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def as_csv(rows, separator=",", encoding="utf-8", ending="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue().encode(encoding)


def _saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def as_xlsx(rows):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read this first"])
    sheet = workbook.create_sheet("List")
    for row in rows:
        sheet.append(row)
    return _saved(workbook.save)


def as_xls(rows):
    workbook = xlwt.Workbook()
    sheet, dated = workbook.add_sheet("List"), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for line, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(line, column, cell, *([dated] if isinstance(cell, date) else []))
    return _saved(workbook.save)


def as_ods(rows):
    document, table = OpenDocumentSpreadsheet(), Table(name="List")
    for row in rows:
        table.addElement(line := TableRow())
        for cell in row or [""]:
            kinds = {date: {"valuetype": "date", "datevalue": str(cell)}, str: {"valuetype": "string"}}
            line.addElement(box := TableCell(**kinds.get(type(cell), {"valuetype": "float", "value": cell})))
            box.addElement(P(text=str(cell)))
    document.spreadsheet.addElement(table)
    return _saved(document.write)

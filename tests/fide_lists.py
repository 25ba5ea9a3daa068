"""Invented people, written in the layouts of FIDE's lists."""

import io
import zipfile
from datetime import date
from typing import NamedTuple
from xml.sax.saxutils import escape

COMBINED_HEADER = (
    f"{'ID Number':15}{'Name':61}Fed Sex Tit  WTit OTit           FOA "
    "SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag"
)


class Listed(NamedTuple):
    fide_id: int
    name: str
    federation: str = "BEL"
    standard: int = 0
    k: int = 0
    title: str = ""
    other_titles: str = ""
    sex: str = "M"
    born: int = 1990
    rapid: int = 0
    arena_title: str = ""
    women_title: str = ""


def _person(p):
    titles = f"{p.title:5}{p.women_title:5}{p.other_titles:15}{p.arena_title:4}"
    return f"{p.fide_id:<15}{p.name:61}{p.federation:4}{p.sex:4}{titles}"


def text_row(p):
    rapid = f"{p.rapid:<6}0   {20 if p.rapid else 0:<3}"
    return f"{_person(p)}{p.standard:<6}0   {p.k:<3}{rapid}0     0   0  {p.born:<6}    \r\n"


def combined_text(people):
    return COMBINED_HEADER + "\r\n" + "".join(map(text_row, people))


def single_text(people, month):
    rows = (f"{_person(p)}{p.standard:<6}0   {p.k:<3}{p.born:<6}    \r\n" for p in people)
    return f"{COMBINED_HEADER[:113]}{month} Gms K  B-day Flag\r\n" + "".join(rows)


def xml_row(p, combined=True):
    others = (
        f"<rapid_rating>{p.rapid}</rapid_rating>\n<rapid_games>0</rapid_games>\n"
        f"<rapid_k>{20 if p.rapid else 0}</rapid_k>\n"
        "<blitz_rating>0</blitz_rating>\n<blitz_games>0</blitz_games>\n<blitz_k>0</blitz_k>\n"
    )
    return (
        f"<player>\n<fideid>{p.fide_id}</fideid>\n<name>{escape(p.name)}</name>\n"
        f"<country>{p.federation}</country>\n<sex>{p.sex}</sex>\n<title>{p.title}</title>\n"
        f"<w_title>{p.women_title}</w_title>\n"
        f"<o_title>{p.other_titles}</o_title>\n<foa_title>{p.arena_title}</foa_title>\n"
        f"<rating>{p.standard}</rating>\n<games>0</games>\n<k>{p.k}</k>\n{others if combined else ''}"
        f"<birthday>{p.born or ''}</birthday>\n<flag></flag>\n</player>\n"
    )


def xml(people, combined=True):
    return "<playerslist>\n" + "".join(xml_row(p, combined) for p in people) + "</playerslist>\n"


def zipped(data, name="players_list_foa.txt", day=(2026, 12, 2), method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name, (*day, 0, 0, 0)), data, method)
    return buffer.getvalue()


def imported(folder, data, month=date(2026, 12, 1), name="list", **options):
    """The job, once it has ended. `data` is a file's text or bytes, or the people of a combined list."""
    from config.core.jobs import run_job  # Late, so that the layouts can be used without Django.
    from ratings.lists.services import import_file

    data = combined_text(data) if isinstance(data, list) else data
    (path := folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    job = import_file(path=path, month=month, **options)
    run_job(job.pk)
    job.refresh_from_db()
    return job

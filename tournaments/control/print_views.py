"""Paper for the hall. Each view serves one section, or the sections of a whole event."""

from config.core.pages import numbers_in
from config.core.text import Text, _
from tournaments.attachments.models import Attachment
from tournaments.attachments.queries import files_of
from tournaments.control import cards
from tournaments.control.status import PAIRED_ELSEWHERE, sections_of
from tournaments.control.views import chosen_among
from tournaments.data.table_ranges import table_ranges
from tournaments.hall.cached import published_of_each
from tournaments.hall.forms import SelectionForm
from tournaments.hall.matches import cards_to_sign
from tournaments.hall.paper import Paper, on_paper
from tournaments.hall.sheets import SHEETS, points_columns, round_selected, slips_of
from tournaments.hall.team_sheets import TEAM_SHEETS, sheets_of
from tournaments.models import Play, Tournament
from tournaments.pages import EventPage, TournamentPage

_PARTS: dict[str, Text] = {kind: SHEETS[kind][0] for kind in ("boards", "names", "standings", "crosstable")}
_PARTS["slips"] = _("Result slips")
_TEAM_PARTS = {"matches": TEAM_SHEETS["matches"][0], **_PARTS, "slips": _("Match cards")}
_NO_ROUND = _("It has no round in play.")


def _sections(page: EventPage) -> list[Tournament]:
    if isinstance(page, TournamentPage):
        return [page.tournament]
    return chosen_among(sections_of(page.event), page.request.GET)


def _paper(page: EventPage, template: str, **context: object) -> Paper:
    scope = "tournament" if isinstance(page, TournamentPage) else "event"
    frame = f"tournaments/events/{scope}_base.html"
    return Paper(f"tournaments/control/{template}.html", {"frame": frame, **context})


def _parts_wanted(page: EventPage) -> list[str]:
    """What the staff choose for one round is printed for the next one too."""
    request, key = page.request, f"print-parts-{page.event.pk}"
    parts = [kind for kind in _TEAM_PARTS if kind in request.GET.getlist("part")]
    if parts and "remember" in request.GET and request.user.is_authenticated:
        request.session[key] = parts
    return parts or request.session.get(key, ["boards"])


@on_paper
def this_round(page: EventPage) -> Paper:
    parts, selection = _parts_wanted(page), SelectionForm(page.request.GET)
    printed, skipped = [], list(page.event.tournaments.filter(pk__in=numbers_in(page.request.GET, "skip")))
    sections = _sections(page)
    states = published_of_each(sections)
    for section in sections:
        table = states[section.pk].table
        if not section.is_paired_here or not (number := round_selected(table, selection)):
            skipped.append(section)
            continue
        offered = sheets_of(section)
        sheets = [offered[kind][1](section, table, selection) for kind in parts if kind in offered]
        printed.append(
            {
                "section": section,
                "number": number,
                "sheets": [(each, points_columns(each)) for each in sheets],
                "slips": slips_of(table, number) if "slips" in parts and not table.teams else [],
                "cards": cards_to_sign(section, number) if "slips" in parts and table.teams else [],
            }
        )
    return _paper(
        page,
        "print_round",
        printed=printed,
        skipped=[(each, _NO_ROUND if each.is_paired_here else PAIRED_ELSEWHERE) for each in skipped],
        parts=parts,
        all_parts=(_TEAM_PARTS if any(each.has_teams for each in sections) else _PARTS).items(),
    )


def _played_here(page: EventPage) -> list[Tournament]:
    sections = [each for each in _sections(page) if each.is_paired_here]
    published_of_each(sections)  # Read together.
    return sections


def _picture(page: EventPage) -> Attachment | None:
    return files_of(page.event).get(Attachment.Kind.PICTURE)


@on_paper
def badges(page: EventPage) -> Paper:
    found = [card for each in _played_here(page) for card in cards.badges(each)]
    return _paper(page, "badges", cards=found, picture=_picture(page))


@on_paper
def name_cards(page: EventPage) -> Paper:
    found = [card for each in _played_here(page) for card in cards.name_cards(each)]
    return _paper(page, "name_cards", cards=found)


@on_paper
def table_cards(page: EventPage) -> Paper:
    sections = _played_here(page)
    ranges = [each for each in table_ranges(page.event) if each.section in sections]
    tables = [
        (each.section, number)
        for each in ranges
        for number in sorted({*range(each.first, each.last + 1), *each.fixed})
    ]
    for key, state in published_of_each([each for each in sections if each.has_teams]).items():
        section = next(each for each in sections if each.pk == key)
        tables += [(section, number) for number in range(1, len(state.teams) // 2 + 1)]
    return _paper(page, "table_cards", cards=tables)


@on_paper
def diplomas(page: EventPage) -> Paper:
    sections, for_everyone = _played_here(page), "everyone" in page.request.GET
    found = [diploma for each in sections for diploma in cards.diplomas(each)]
    return _paper(
        page,
        "diplomas",
        cards=[each for each in found if for_everyone or each.is_for_a_winner],
        for_everyone=for_everyone,
        picture=_picture(page),
        is_provisional=any(each.card.section.play != Play.FINISHED for each in found),
        chief=page.event.officials.filter(is_chief=True).first(),
    )

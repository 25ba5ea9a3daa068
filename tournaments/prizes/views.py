import re
from typing import Any, cast

from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy

from config.core.downloads import sheet_download
from config.core.forms import LineField, without_currency
from config.core.roles import Action
from config.core.sheets.values import BadValue
from config.core.sheets.writing import Cell, Sheet
from config.core.terms import read_amount
from config.core.text import Text, _, n_
from config.core.writes.edits import edit_form
from tournaments.hall.board_lists import with_keys
from tournaments.hall.cached import published
from tournaments.hall.category_form import CategoryForm
from tournaments.models import Play
from tournaments.pages import TournamentPage, tournament_view
from tournaments.prizes.awards import Sharing, money
from tournaments.prizes.contests import contests_of
from tournaments.prizes.models import PrizeGroup
from tournaments.prizes.services import awards_of, set_prizes, trophies_of
from tournaments.prizes.trophies import Trophy

MAX_GROUPS, MAX_PRIZES = 40, 100


def _cents_in(prize: str) -> int:
    """A blank may stand before thousands, but "300 200" is more likely two prizes than one."""
    if re.search(r"[0-9]{3}\s[1-9]", prize):
        raise BadValue(_("“%(text)s” is not a number such as 15 or 7.5.", text=prize[:30]))
    return int(100 * read_amount(without_currency(prize)))


class GroupForm(CategoryForm):
    name = LineField(label=gettext_lazy("Category"), max_length=60, required=False)
    amounts = LineField(label=gettext_lazy("Prizes, from the first"), max_length=1000, required=False)
    trophies = LineField(label=gettext_lazy("Trophies, from the first"), max_length=1000, required=False)
    field_order = ["name", "amounts", "trophies"]

    def clean_trophies(self) -> list[str]:
        names = [name for each in self.cleaned_data["trophies"].split(";") if (name := each.strip())]
        if len(names) > MAX_PRIZES:
            raise forms.ValidationError(
                str(n_("Give up to %(count)s trophy.", "Give up to %(count)s trophies.", count=MAX_PRIZES))
            )
        return names

    @property
    def has_prizes(self) -> bool:
        return bool(self.cleaned_data.get("amounts") or self.cleaned_data.get("trophies"))

    def clean_amounts(self) -> list[int]:
        text = self.cleaned_data["amounts"].strip(" ,;")
        try:
            cents = [_cents_in(each) for each in re.split(r"\s*[;/]\s*|,\s+", text) if each]
        except BadValue as error:
            raise forms.ValidationError(
                str(_("%(what)s Type them as 300; 200; 87.50.", what=error.args[0]))
            ) from None
        # In "100,50" the comma can be a decimal sign, or stand between two prizes.
        doubtful = re.search(r"(?<![0-9.])([0-9]+),([1-9][0-9]?)\b", text) if ";" not in text else None
        if doubtful and int(doubtful[1]) >= int(doubtful[2]):
            question = _(
                "Is “%(whole)s,%(part)s” one prize or two? Type %(whole)s.%(part)s for one, or "
                "%(whole)s; %(part)s for two.",
                whole=doubtful[1],
                part=doubtful[2],
            )
            raise forms.ValidationError(str(question))
        if cents != sorted(cents, reverse=True) or 0 in cents or len(cents) > MAX_PRIZES:
            raise forms.ValidationError(
                str(
                    n_(
                        "Give up to %(count)s amount, the largest first.",
                        "Give up to %(count)s amounts, the largest first.",
                        count=MAX_PRIZES,
                    )
                )
            )
        return cents

    def clean(self) -> None:
        if self.has_prizes and not self.cleaned_data.get("name"):
            self.add_error("name", gettext_lazy("Name the category, such as Overall or Under 1800."))


class TeamGroupForm(GroupForm):
    board = forms.TypedChoiceField(label=gettext_lazy("For"), coerce=int, empty_value=None, required=False)
    field_order = ["name", "amounts", "trophies", "board"]

    def __init__(self, *args: Any, boards: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = (None, PrizeGroup.EACH_BOARD, *range(1, boards + 1), PrizeGroup.RESERVES)
        cast("forms.ChoiceField", self.fields["board"]).choices = [
            ("" if each is None else each, str(PrizeGroup.label_of(each))) for each in offered
        ]


class SharingForm(forms.Form):
    sharing = forms.TypedChoiceField(
        label=gettext_lazy("Players on equal points get their prizes"),
        coerce=Sharing,
        choices=lambda: [(each.value, str(each.label)) for each in Sharing],
    )


class TeamSharingForm(SharingForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["sharing"].label = gettext_lazy("Teams on equal points get their prizes")


_Groups, _TeamGroups = (
    forms.formset_factory(form, extra=2, max_num=MAX_GROUPS, absolute_max=MAX_GROUPS)
    for form in (GroupForm, TeamGroupForm)
)


@tournament_view(Action.EDIT)
def edit(page: TournamentPage) -> HttpResponse:
    tournament = page.tournament
    initial = [
        vars(each) | {"amounts": "; ".join(map(str, each.amounts)), "trophies": "; ".join(each.trophies)}
        for each in tournament.prize_groups.all()
    ]
    initial = initial or [{"name": str(_("Overall"))}]
    sharing = {"sharing": tournament.prize_sharing}
    kinds = (TeamSharingForm, _TeamGroups) if tournament.has_teams else (SharingForm, _Groups)
    more = {"boards": tournament.team_settings.boards} if tournament.has_teams else {}
    form = edit_form(page.request, lambda data: kinds[0](data, initial=sharing))
    groups = edit_form(
        page.request, lambda data: kinds[1](data, prefix="groups", initial=initial, form_kwargs=more)
    )
    if form.is_valid() and groups.is_valid():
        rows = [dict(each.cleaned_data) for each in groups if each.has_prizes]
        wanted = [PrizeGroup(cents=row.pop("amounts"), **row) for row in rows]
        set_prizes(actor=page.actor, tournament=tournament, groups=wanted, **form.cleaned_data)
        to = page.request.path if "more" in page.request.POST else reverse("prizes", args=[tournament.pk])
        return page.done(_("The prizes are saved."), to)
    clubs = tournament.sides.exclude(club="").order_by("club").values_list("club", flat=True).distinct()
    return page.render("tournaments/prizes/prize_form.html", form=form, groups=groups, clubs=clubs)


def _about(trophy: Trophy) -> Text:
    values = {"trophy": trophy.name, "group": trophy.group, "place": trophy.place}
    if len(trophy.winners) > 1:
        return _("%(group)s, place %(place)s: %(trophy)s. It is tied, so the organiser decides.", **values)
    return _("%(group)s, place %(place)s: %(trophy)s", **values)


@tournament_view(Action.VIEW)
def prize_list(page: TournamentPage) -> HttpResponse:
    tournament, found = page.tournament, contests_of(page.tournament)
    (after_round, awards), trophies = awards_of(tournament, found), trophies_of(tournament, found)
    groups = [group for contest in found.contests for group in contest.groups]
    is_final, given = tournament.play == Play.FINISHED, {prize for each in awards for prize in each.prizes}
    total = money(sum(each.cents for each in awards))
    if ending := page.request.GET.get("as"):
        rows: list[list[Cell]] = [
            [a.place.rank, a.place.player.name, a.place.points, a.amount, a.whole_reason] for a in awards
        ]
        rows += [
            [None, each.player.name, each.points, None, str(_about(trophy))]
            for trophy in trophies
            for each in trophy.winners
        ]
        rows.append([None, str(_("Total") if is_final else _("Provisional total")), None, total, None])
        sheet = Sheet(_("Prizes"), [_("Rank"), _("Name"), _("Points"), _("Amount"), _("Reason")], rows)
        return sheet_download(sheet, f"{str(tournament)[:70]} prizes", ending)
    state = published(tournament)
    fund = money(sum(sum(group.cents) for group in groups))
    return page.render(
        "tournaments/prizes/prizes.html",
        awards=awards,
        trophies=trophies,
        notes=found.notes,
        boards=[
            (best := each.board.best(max(group.places for group in each.groups)), with_keys(state, best))
            for each in found.contests
            if each.board and each.groups
        ],
        rules=state.table.teams and state.table.teams.rules,
        groups=[
            (group, money(sum(prize.cents for prize in group.prizes if prize in given))) for group in groups
        ],
        sharing=Sharing(tournament.prize_sharing),
        after_round=after_round,
        is_final=is_final,
        total=total,
        fund=fund,
        unawarded=fund - total,
    )

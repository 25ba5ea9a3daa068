from django.contrib import messages
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from config.core.code_pages import CodePageChoice, chosen_code_page
from config.core.pages import actor_of, numbers_in, paged, refusal_shown_on
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from ratings.ledger.models import HISTORY, Batch, LedgerGame
from tournaments.sports import SPORTS
from trf.desk.models import PlayerMatch
from trf.imports import remarks, services
from trf.imports.checking import check_file
from trf.imports.finding import Finder
from trf.imports.forms import CheckAgainForm, DropForm, FileForm
from trf.imports.models import Import, ImportedFile
from trf.imports.tasks import KEPT_FOR, import_reports
from trf.imports.unpacking import MAX_FILES, MAX_UNPACKED_MEGABYTES

_State = ImportedFile.State


@federation_view
def imports(request: HttpRequest, federation: Federation) -> HttpResponse:
    form = DropForm(federation, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        with refusal_shown_on(form):
            drop = services.start_import(
                actor=actor_of(request),
                federation=federation,
                dropped=form.dropped(),
                lists=form.cleaned_data["lists"],
                encoding=chosen_code_page(request),
            )
            return redirect(drop)
    earlier = Import.objects.filter(federation=federation).annotate(
        accepted=Count("files", filter=Q(files__state=_State.DONE)),
        open=Count("files", filter=~Q(files__state__in=(_State.DONE, _State.SKIPPED))),
    )
    context = {
        "federation": federation,
        "form": form,
        "page": paged(request, earlier.select_related("created_by").order_by("-id"), 30),
        "limits": {"files": MAX_FILES, "megabytes": MAX_UNPACKED_MEGABYTES, "days": KEPT_FOR.days},
    }
    return render(request, "trf/imports/imports.html", context)


@federation_view
def one_import(request: HttpRequest, federation: Federation, import_id: int) -> HttpResponse:
    drop = Import.objects.get(federation=federation, pk=import_id)
    form = CheckAgainForm(federation, request.POST if "check" in request.POST else None)
    if request.method == "POST" and (form.is_valid() or not form.is_bound):
        _act_on_selected(request, drop, form)
        return redirect(drop)
    job = import_reports.latest(drop)
    context: dict[str, object] = {"federation": federation, "drop": drop, "job": job}
    if job and job.is_active:
        context["is_accepting"] = drop.files.filter(state=_State.QUEUED).exists()
    else:
        context |= _files_by_state(drop) | {"seen": services.stamp_of(drop)}
        context |= {"form": form, "selected": set(_selected(request)) if form.is_bound else None}
    return render(request, "trf/imports/import.html", context)


def _selected(request: HttpRequest) -> list[int]:
    return [key for box in ("file", "doubtful", "other") for key in numbers_in(request.POST, box)]


def _act_on_selected(request: HttpRequest, drop: Import, form: CheckAgainForm) -> None:
    actor, data, keys, seen = actor_of(request), request.POST, _selected(request), request.POST.get("seen")
    if "carry_on" in data:
        services.carry_on(actor=actor, drop=drop)
    elif "leave_out" in data:
        services.leave_out(actor=actor, drop=drop, keys=keys, seen=seen)
    elif form.is_bound:
        choices = {name: value for name in ("lists", "encoding") if (value := form.cleaned_data[name])}
        if data["check"] == HISTORY:
            choices["lists"] = HISTORY
            keys = [*numbers_in(data, "doubtful"), *numbers_in(data, "other")]  # Clean ones start selected.
        control = form.cleaned_data["time_control"]
        services.check_again(
            actor=actor, drop=drop, keys=keys, choices=choices, time_control=control, seen=seen
        )
    else:
        services.accept_files(actor=actor, drop=drop, keys=keys, confirms_names="names" in data, seen=seen)


def _files_by_state(drop: Import) -> dict[str, object]:
    held_back = PlayerMatch.objects.filter(period=OuterRef("period"), is_waiting=True)
    files = list(
        drop.files.annotate(holds_games_back=Exists(held_back))
        .select_related("period__tournament__event", "report__submission")
        .defer("data", "pairings", "report__data", "report__stored_findings", "report__submission__pgn")
    )
    return {
        "clean": [file for file in files if file.is_clean],
        "doubtful": [file for file in files if file.state == _State.READY and not file.is_clean],
        "blocked": [file for file in files if file.state == _State.BLOCKED],
        "offers_history": any(
            file.state in (_State.READY, _State.BLOCKED) and not (file.is_clean or file.is_history)
            for file in files
        ),
        "done": [file for file in files if file.state == _State.DONE],
        "skipped": [file for file in files if file.state == _State.SKIPPED],
        "unfinished": sum(file.state in (_State.WAITING, _State.QUEUED) for file in files),
    }


@federation_view
def one_file(request: HttpRequest, federation: Federation, imported_file_id: int) -> HttpResponse:
    file = ImportedFile.objects.get(drop__federation=federation, pk=imported_file_id)
    actor = actor_of(request)
    if "undo" in request.POST:
        services.undo_file(actor=actor, file=file)
        messages.success(request, _("The import of %(name)s is undone.") % {"name": file.name})
        return redirect(file.drop)
    if file.history:
        return _filed_games(request, file, file.history)
    if file.state not in ImportedFile.OPEN or not file.sha256:
        return redirect(file.drop)
    form = FileForm(file, request.POST or None)
    if form.is_valid():
        choices = {name: form.cleaned_data[name] for name in ("target", "lists")}
        choices |= {"given": form.given(), "encoding": chosen_code_page(request)}
        with refusal_shown_on(form):
            seen = request.POST.get("seen")
            services.check_again(actor=actor, drop=file.drop, keys=[file.pk], choices=choices, seen=seen)
            return redirect(file.drop)
    has_failed = any(each.code == remarks.FAILED.code for each in file.remarks)
    context = {
        "federation": federation,
        "file": file,
        "form": form,
        "check": None if has_failed else check_file(file, Finder(federation)),
        "choice": CodePageChoice(bytes(file.data), file.encoding),
        "seen": services.stamp_of(file.drop),
    }
    return render(request, "trf/imports/file.html", context)


def _filed_games(request: HttpRequest, file: ImportedFile, filed: Batch) -> HttpResponse:
    """History makes no event, so this is its page. It has the games as they stand after any corrections."""
    games = LedgerGame.objects.filter(
        batch__federation=filed.federation_id, batch__source=filed.source, batch__replaced_by=None
    )
    page = paged(request, games.select_related("white", "black").order_by("day", "pk"), 200)
    sport = SPORTS[file.drop.federation.sport]
    rows = [(each, sport.written(f"{'0½1'[each.white_halves]}–{'0½1'[each.black_halves]}")) for each in page]
    context = {"federation": file.drop.federation, "file": file, "page": page, "rows": rows}
    return render(request, "trf/imports/filed.html", context)

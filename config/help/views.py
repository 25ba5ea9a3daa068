from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from config.core.guests import open_to_guests
from config.core.languages import ENGLISH, active_language
from config.help.guides import ROLE_GUIDES, all_guides
from config.help.search import LONGEST_QUESTION, search
from config.help.words import english_words, with_labels


@open_to_guests
def contents(request: HttpRequest) -> HttpResponse:
    question = request.GET.get("q", "").strip()[:LONGEST_QUESTION]
    guides = list(all_guides().values())
    is_foreign = question and active_language() != ENGLISH
    in_english = " ".join(english_words(question, active_language())) if is_foreign else question
    context = {
        "question": question,
        "in_english": in_english if in_english != question.lower() and is_foreign else "",
        "longest": LONGEST_QUESTION,
        "hits": search(in_english) if question else [],
        "role_guides": guides[: len(ROLE_GUIDES)],
        "references": guides[len(ROLE_GUIDES) :],
    }
    return render(request, "help/contents.html", context)


@open_to_guests
def guide(request: HttpRequest, guide_name: str) -> HttpResponse:
    if guide_name not in all_guides():
        raise Http404
    shown = all_guides()[guide_name]
    text = with_labels(shown.html, active_language())
    context = {"guide": shown, "text": text, "longest": LONGEST_QUESTION}
    return render(request, "help/guide.html", context)

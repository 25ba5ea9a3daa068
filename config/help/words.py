"""Bridges the English guides and a reader's language, with nothing but that language's catalogue."""

import gettext
import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString

from config import locale
from config.core.pages import plain

_NO_WORDS = re.compile(r"%\(\w+\)[\d.]*[a-z]|<[^<>]*>|\{\w*\}")
_BOLD = re.compile(r"<strong>([^<>]+)</strong>")
_ENDING = re.compile(r"(?<=\w{4})(?:ing|ed|es?)$|(?<=\w{3})s$")
_SHORTEST_STEM, _LONGEST_ENDING = 4, 4
_LABEL = 3  # The most words of a button or a heading.
_LEAST_LIKENESS, _COST_OF_A_LETTER = 20, 6
_NEARLY_AS_GOOD = 0.8


def stem(word: str) -> str:
    """Of an English word."""
    return _ENDING.sub("", _ENDING.sub("", word))


@cache
def _messages(language: str) -> list[tuple[str, str]]:
    """Each English message, without its context, and its translation. English itself has none."""
    catalogue = gettext.translation("django", locale.FOLDER, [language], fallback=True)
    pairs = vars(catalogue).get("_catalog", {}).items()
    return [(key.rpartition("\x04")[2], text) for key, text in pairs if key and isinstance(key, str)]


@cache
def _labels(language: str) -> dict[str, dict[str, None]]:
    labels: dict[str, dict[str, None]] = defaultdict(dict)
    for english, translated in _messages(language):
        if translated != english:
            labels[english.rstrip("…").replace("’", "'")][translated.rstrip("…")] = None
    return dict(labels)


def with_labels(page: str, language: str) -> SafeString:
    """Beside each button or tab that a guide names in bold, what it is called on the reader's screen."""

    def labelled(bold: re.Match[str]) -> str:
        names = _labels(language).get(html.unescape(bold[1]).rstrip("…").replace("’", "'"))
        label = ' <span class="on-screen" lang="{}">({})</span>'
        return bold[0] + (format_html(label, language, " / ".join(names)) if names else "")

    return SafeString(_BOLD.sub(labelled, page))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", _NO_WORDS.sub(" ", text).replace("-", ""))


class _Dictionary:
    """A word means the English one that stands in the same messages (Dice's coefficient)."""

    def __init__(self, messages: Iterable[tuple[str, str]]) -> None:
        self.english: list[set[str]] = []
        self.places: dict[str, set[int]] = defaultdict(set)
        self.spellings: Counter[str] = Counter()
        for place, (english, translated) in enumerate(messages):
            words = dict.fromkeys(_words(english.lower()))
            self.spellings.update(list(words))
            self.english.append({stem(word) for word in words})
            for word in _words(translated):
                self.places[plain(word)].add(place)
        self.counts = Counter(each for stems in self.english for each in stems)
        self.usual = {stem(word): word for word, _count in reversed(self.spellings.most_common())}

    def _places_of(self, start: str) -> set[int]:
        """The messages that have it, with any ending."""
        longest = len(start) + (_LONGEST_ENDING if len(start) >= _SHORTEST_STEM else 0)
        forms = (each for each in self.places if each.startswith(start) and len(each) <= longest)
        return {place for form in forms for place in self.places[form]}

    def _likeness(self, places: set[int]) -> Counter[str]:
        """In percent. To share one long message is chance."""
        messages = [self.english[place] for place in places]
        together = Counter(each for stems in messages for each in stems)
        in_labels = {each for stems in messages if len(stems) <= _LABEL for each in stems}
        return Counter(
            {
                each: 200 * both // (len(places) + self.counts[each])
                for each, both in sorted(together.items())
                if both > 1 or each in in_labels
            }
        )

    def meanings(self, word: str) -> list[str]:
        """Its ending is cut off letter by letter, and each letter costs some likeness."""
        word = plain(word)
        if self.spellings[word] > 2 * len(self.places.get(word, ())):
            return []  # It is English.
        likeness: Counter[str] = Counter()
        for cut in range(max(0, min(_LONGEST_ENDING, len(word) - _SHORTEST_STEM)) + 1):
            found = self._likeness(self._places_of(word[: len(word) - cut]))
            likeness |= Counter({each: value - cut * _COST_OF_A_LETTER for each, value in found.items()})
        least = max(_LEAST_LIKENESS, _NEARLY_AS_GOOD * max(likeness.values(), default=0))
        return [self.usual[each] for each, value in likeness.most_common(2) if value >= least]


@cache
def _dictionary(language: str) -> _Dictionary:
    return _Dictionary(_messages(language))


def english_words(question: str, language: str) -> list[str]:
    """A word that the language's catalogue does not explain stays as it is: it may be English, or a name."""
    dictionary = _dictionary(language)
    meanings = (dictionary.meanings(word) or [plain(word)] for word in _words(question))
    return list(dict.fromkeys(each for words in meanings for each in words))

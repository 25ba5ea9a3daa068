"""Finds the sections of the guides that answer a few typed words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import log1p

from config.help.guides import ROLE_GUIDES, Guide, Section, address, all_guides
from config.help.words import stem

LONGEST_QUESTION = 100
_MOST_HITS = 20
_BEFORE, _SNIPPET = 60, 220
_FILLER = re.compile(r"an?|and|are|can|do|does|for|how|i|in|is|it|my|of|on|the|to|what|when|where|why")


@dataclass(frozen=True)
class Hit:
    guide: Guide
    section: Section
    snippet: list[str]  # Every second piece is a word that was asked for.

    @property
    def address(self) -> str:
        return address(self.guide.name, self.section.anchor)


def _patterns(question: str) -> list[re.Pattern[str]]:
    """Endings and hyphens do not count: "pairings" finds "paired", and "tiebreak" finds "tie-break"."""
    words = re.findall(r"\w+", question.lower().replace("-", ""))
    telling = [word for word in words if not _FILLER.fullmatch(word)] or words
    stems = dict.fromkeys(map(stem, telling))
    return [re.compile(rf"\b{'-?'.join(each)}\w*", re.IGNORECASE) for each in stems]


def _snippet(text: str, patterns: Sequence[re.Pattern[str]]) -> list[str]:
    """The first stretch that has the most of the words."""
    any_word = re.compile(f"({'|'.join(each.pattern for each in patterns)})", re.IGNORECASE)
    best = max(
        (found.start() for found in any_word.finditer(text)),
        key=lambda at: sum(bool(each.search(text, at, at + _SNIPPET - _BEFORE)) for each in patterns),
        default=0,
    )
    start = text.rfind(" ", 0, max(best - _BEFORE, 0)) + 1
    end = text.find(" ", start + _SNIPPET)
    stretch = text[start:] if end < 0 else f"{text[start:end]} …"
    return any_word.split(f"… {stretch}" if start else stretch)


def _worth(guide: Guide, section: Section, patterns: Sequence[re.Pattern[str]]) -> float:
    """Having many of the words counts most. A word in the heading, and a guide for a role, count too."""
    counts = [10 * len(each.findall(section.title)) + len(each.findall(section.text)) for each in patterns]
    return sum(map(bool, counts)) ** 2 * sum(map(log1p, counts)) * (3 if guide.name in ROLE_GUIDES else 1)


def search(question: str) -> list[Hit]:
    """The best first. A section need not have every word, since readers' words are not always ours."""
    patterns = _patterns(question)
    found = [
        (_worth(guide, section, patterns), guide, section)
        for guide in all_guides().values()
        for section in guide.sections
    ]
    found.sort(key=lambda each: each[0], reverse=True)
    return [
        Hit(guide, section, _snippet(section.text, patterns))
        for worth, guide, section in found[:_MOST_HITS]
        if worth
    ]

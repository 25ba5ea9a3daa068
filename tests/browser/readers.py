"""People who read one language only. What each language looks like is worked out from the catalogues."""

import gettext
import re
from functools import cache
from pathlib import Path

import allauth
import django

from config.locale import FOLDER
from tests.browser.person import Person
from tests.languages import CODES

_FOLDERS = (FOLDER, Path(allauth.__file__).parent / "locale", Path(django.__file__).parent / "conf/locale")
_BREAK = re.compile(r"%\(\w+\)[\d.]*[a-z]|%[sd]|\{\w*\}|<[^<>]*>|\S*[/@]\S*|[\d\x04\n·:]")
# Hidden text counts too. Not files, codes, the names of zones and languages, or parts with their own `lang`.
_TEXTS = """root => {
  const apart = "script, code, pre, textarea, kbd, .file, [name=time_zone], select[name=language]";
  const isRead = each => !each.closest(apart) && each.closest("[lang]").lang === root.lang;
  const texts = [], walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) if (isRead(walker.currentNode.parentElement)) texts.push(walker.currentNode.data);
  for (const name of ["title", "alt", "aria-label", "placeholder", "data-label", "data-confirm"])
    for (const each of root.querySelectorAll(`[${name}]`))
      if (isRead(each)) texts.push(each.getAttribute(name));
  return [root.lang, texts];
}"""


@cache
def _catalogue(language):
    """Ours, over allauth's and Django's."""
    found = [gettext.translation("django", folder, [language])._catalog for folder in reversed(_FOLDERS)]
    return {key: form for each in found for key, form in each.items() if key}


def translated(language, message, **values):
    return _catalogue(language)[message] % values


def _phrases(text):
    """The runs of words between its placeholders, numbers and addresses."""
    runs = (tuple(re.findall(r"[^\W\d_]+", part.replace("İ", "i").lower())) for part in _BREAK.split(text))
    return [each for each in runs if each]


def _runs(words, length):
    return {words[at : at + length] for at in range(len(words) - length + 1)}


@cache
def _phrases_of(language):
    if language == "en":
        keys = (key if isinstance(key, str) else key[0] for key in _catalogue(CODES[0]))
        return {phrase for key in keys for phrase in _phrases(key)}
    # A sentence that was copied instead of translated stays English.
    forms = (form for key, form in _catalogue(language).items() if form != key or len(form.split()) < 5)
    return {phrase for form in forms for phrase in _phrases(form)}


@cache
def _foreign_to(language):
    """Whole short messages, and any three words in a row, that only the other languages have."""
    others = set().union(*(_phrases_of(each) for each in ("en", *CODES) if each != language))
    own = {run for each in _phrases_of(language) for length in (1, 2, 3) for run in _runs(each, length)}
    short = {each for each in others if len(each) < 3 and len("".join(each)) > 3}
    return (short | {run for each in others for run in _runs(each, 3)}) - own


def foreign_in(language, texts):
    foreign = _foreign_to(language)
    return {
        " ".join(text.split())
        for text in texts
        if any(foreign & {each, *_runs(each, 3)} for each in _phrases(text))
    }


class Reader(Person):
    """Takes the English messages, and looks for their translations. Checks each page on the way."""

    language = None

    def reads(self, language, faults):
        self.language, self.faults = language, faults
        return self

    def check(self, language=None, part="html"):
        language = language or self.language
        declared, texts = self.page.locator(part).evaluate(_TEXTS)
        assert declared == language, self.page.url
        for text in foreign_in(language, texts):
            self.faults.setdefault((language, text), self.page.url)

    def say(self, message, **values):
        return translated(self.language, message, **values)

    def open(self, address):
        self.page.goto(address)
        self.check()

    def click(self, name, **values):
        self.check()
        super().click(self.say(name, **values))

    def follow(self, name, **values):
        self.follow_name(self.say(name, **values))

    def follow_name(self, name):
        self.check()
        super().follow(name)

    def fill(self, label, value, within=None):
        super().fill(self.say(label), value, within)

    def tick(self, label):
        self.page.get_by_label(self.say(label)).first.check()

    def sees(self, text, **values):
        self.sees_words(self.say(text, **values))

    def sees_words(self, words):
        super().sees(words)
        self.check()

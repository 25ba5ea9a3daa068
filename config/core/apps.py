import gc
from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules

from config.core.languages import keep_language_by_thread
from config.core.sport_words import follow_the_sport
from config.core.text import use_language
from config.core.wording import ReadersLanguage


class CoreConfig(AppConfig):
    name = "config.core"

    def ready(self) -> None:
        keep_language_by_thread()
        follow_the_sport()
        use_language(ReadersLanguage())
        import_module("config.celery")
        # They register their kinds of job, and their chores.
        autodiscover_modules("tasks", "notices", "sheet_import")
        # At Python's default of 700, large standings spend a fifth of their time in the garbage collector.
        gc.set_threshold(100_000)

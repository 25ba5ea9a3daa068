import os
import shutil

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def chromium_path():
    return os.environ.get("TEST_CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)


def launch(playwright, path):
    return playwright.chromium.launch(executable_path=path, args=_QUIET)

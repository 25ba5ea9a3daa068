"""Where an installation keeps its data and its secret key. The environment carries it to child processes."""

import os
import secrets
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_data_path

DATA_VARIABLE = "TOUCHMOVE_DATA"
DEMO_VARIABLE = "TOUCHMOVE_DEMO"


def program_name() -> str:
    return f"Touchmove {version('touchmove')}"


def is_demo() -> bool:
    return os.environ.get(DEMO_VARIABLE) == "1"


def data_folder() -> Path:
    chosen = os.environ.get(DATA_VARIABLE)
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("touchmove", appauthor=False)


def own_file(suffix: str) -> Path:
    """The demo's files have other names, so that it leaves real data alone even in the same folder."""
    return data_folder() / (("demo" if is_demo() else "touchmove") + suffix)


def last_full_name(hosts: Sequence[str]) -> str:
    """Of allowed hosts, where ".example.org" allows that name and all below it, and "*" names none."""
    names = [name for host in hosts if (name := host.strip().lstrip(".")) and "*" not in name]
    return names[-1] if names else ""


def note_served_address(address: str) -> None:
    """In a file, so that workers and commands put the same address in their mail."""
    if address != served_address():
        with suppress(OSError):  # A full disk must not stop the server from starting.
            own_file(".address").touch(mode=0o600)
            own_file(".address").write_text(address, "utf-8")


def served_address() -> str:
    with suppress(OSError):
        if address := own_file(".address").read_text("utf-8").strip():
            return address
    return "http://127.0.0.1:8000"


def secret_key() -> str:
    """Without `prepare()`, as when a tool merely imports the settings, it lasts for this process."""
    given = None if is_demo() else os.environ.get("SECRET_KEY")
    with suppress(FileNotFoundError):
        return given or own_file(".key").read_text().strip()
    return secrets.token_urlsafe(50)


def prepare() -> None:
    """Create the data folder and the key, for their owner's eyes only. Call it before Django is set up."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    if is_demo() or not os.environ.get("DATABASE_URL"):
        own_file(".sqlite3").touch(mode=0o600)
    if own_file(".key").exists():
        return
    handle, draft = tempfile.mkstemp(dir=data_folder())
    with os.fdopen(handle, "w") as file:
        file.write(secrets.token_urlsafe(50))
    try:
        # Of processes that start together, the first to link wins, and none sees half a key.
        os.link(draft, own_file(".key"))
    except FileExistsError:
        pass
    except OSError:  # A memory stick's file system has no links.
        Path(draft).replace(own_file(".key"))
    Path(draft).unlink(missing_ok=True)

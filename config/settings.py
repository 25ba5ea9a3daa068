"""Embedded by default. DATABASE_URL selects PostgreSQL, and REDIS_URL separate workers."""

from pathlib import Path
from typing import Any

import environ
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from config import installation, locale

env = environ.Env()
_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates, static files and guides inside the package.
_ASSETS = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled" / "templates").is_dir() else _PACKAGE.parent


def _whole_number(name: str, default: int, least: int) -> int:
    """Compose passes an empty value for a variable that is not set."""
    text = env.str(name, default="").strip() or str(default)
    if not text.isdecimal() or int(text) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {least} or more.")
    return int(text)


DEMO = installation.is_demo()
DEBUG = env.bool("TOUCHMOVE_DEBUG", default=False)
SECRET_KEY = installation.secret_key()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([] if DEMO else env.list("ALLOWED_HOSTS", default=[]))]

INSTALLED_APPS = [
    "config.core",
    "config.api",
    "config.manage",
    "ratings",
    "ratings.federations",
    "ratings.lists",
    "ratings.ledger",
    "tournaments",
    "tournaments.arbiters",
    "tournaments.players",
    "tournaments.rounds",
    "tournaments.teams",
    "tournaments.keizer",
    "tournaments.entries",
    "tournaments.prizes",
    "tournaments.rankings",
    "tournaments.series",
    "tournaments.storage",
    "tournaments.people",
    "tournaments.claims",
    "tournaments.control",
    "tournaments.news",
    "tournaments.leagues",
    "tournaments.attachments",
    "tournaments.pgn",
    "tournaments.clubs",
    "trf",
    "trf.reports",
    "trf.desk",
    "trf.complaints",
    "trf.imports",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "bootstrap",
    "crispy_bootstrap5",
    "crispy_forms",
    "django_htmx",
]
MIDDLEWARE = [
    "config.core.health.HealthMiddleware",
    "config.core.request_log.RequestLogMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "config.core.languages.LanguageMiddleware",
    "tournaments.live_pages.CrowdMiddleware",
    "config.core.static_files.StaticFilesMiddleware",
    "config.core.compression.CompressionMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "config.core.writes.middleware.AnswerMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.core.request_size.RequestSizeMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.core.languages.AccountLanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "config.core.guests.GuestMiddleware",
    "config.core.writes.middleware.WriteMiddleware",
]
ROOT_URLCONF = "config.urls"
_TEMPLATE_LOADERS = ["config.core.template_loader.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.core.pages.installation_context",
                "config.help.sections.help_context",
            ],
            "builtins": ["django.templatetags.i18n", "config.core.templatetags.touchmove"],
        },
    }
]

DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", default="") and not DEMO:
    DATABASES = {"default": {**env.db("DATABASE_URL"), "CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}}
    if "postgresql" in DATABASES["default"]["ENGINE"]:  # Or a page waits minutes for a host that is down.
        DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": installation.own_file(".sqlite3"),
            "CONN_MAX_AGE": 60,
            "OPTIONS": {
                # Without IMMEDIATE, two writers end in "database is locked". FULL survives a power cut.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    # Rate limits count here, so that they hold across processes and restarts.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "core_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
}

DAILY_BACKUPS = _whole_number("DAILY_BACKUPS", 7, least=0)  # How many the embedded set-up keeps.
ACCOUNT_STORAGE_BYTES = _whole_number("ACCOUNT_STORAGE_MB", 250, least=1) * 1024**2
WEB_CONCURRENCY = _whole_number("WEB_CONCURRENCY", 2, least=1)

REDIS_URL = "" if DEMO else env.str("REDIS_URL", default="")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_connect_timeout": 2, "socket_timeout": 3, "max_retries": 1}
    if REDIS_URL
    else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "quick"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if REDIS_URL else 0
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULE = {
    "chores": {"task": "config.core.tasks.do_chores", "schedule": 15, "options": {"expires": 15}},
    **{
        f"life-{queue}": {
            "task": "config.core.tasks.show_life",
            "args": [queue],
            "schedule": 15,
            "options": {"queue": queue, "expires": 15},
        }
        for queue in ("quick", "long")
    },
}

FIDE_LIST_URL = env.str("FIDE_LIST_URL", default="https://ratings.fide.com/download/players_list.zip")

EMAIL_URL = "" if DEMO else env.str("EMAIL_URL", default="")
# Without a mail server, mail is printed where the server runs.
vars().update(env.email_url_config(EMAIL_URL or "consolemail://"))
EMAIL_TIMEOUT = 10
# For the links in mail that no request causes.
GIVEN_SITE_URL = env.str("SITE_URL", default="").rstrip("/")
SITE_URL = GIVEN_SITE_URL or (
    f"https://{installation.last_full_name(ALLOWED_HOSTS)}"
    if env.bool("TOUCHMOVE_HTTPS", default=False)
    else installation.served_address()
)
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", default="touchmove@localhost")

AUTH_USER_MODEL = "core.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "after_sign_in"
ACCOUNT_ADAPTER = "config.manage.adapter.SiteAdapter"
ACCOUNT_FORMS = {
    "change_password": "config.manage.passwords.ChangePasswordForm",
    "reset_password_from_key": "config.manage.passwords.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "config.core.signup.SignupForm"
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if EMAIL_URL else "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Touchmove] "
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_RATE_LIMITS = {
    "login_failed": "10/m/ip,5/5m/key",
    "check_file": "20/m/ip,200/h/ip",
    "find_self": "60/m/ip,600/h/ip",
    "find_player": "120/m/user,1500/h/user",
    "whole_list": "10/m/ip",
    "enter_event": "20/m/ip,100/h/ip",
    "check_file_by_token": "60/m/user",
    "import_event": "30/h/user",
    "quick_start": "10/m/ip,100/h/ip",
    "upload": "30/m/user,300/h/user",
    "club_night": "30/m/user",
    "club_member": "300/m/ip",
    "captain": "120/h/key",
    "captain_mail": "100/h/user,500/d/user",
    "fixture_mail": "10/d/key,500/d/user",
    "mail_members": "3/d/user",
    "invitation_mail": "30/h/user",
    "mail_entrants": "20/d/user",
}
MFA_ADAPTER = "config.manage.adapter.SiteMfaAdapter"
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_TOTP_ISSUER = "Touchmove"
MFA_TOTP_TOLERANCE = 1  # A hall's laptop may have been without a time server for a while.
MFA_REAUTHENTICATION_REQUIRED = not DEMO  # Its accounts have no password.
MFA_ALLOW_UNVERIFIED_EMAIL = not EMAIL_URL  # Without mail, nobody confirms an address.
ALLAUTH_TRUSTED_PROXY_COUNT = env.int("TRUSTED_PROXIES", default=0)

# Browsers share cookies between ports, so the demo's must not replace those of a real server.
SESSION_COOKIE_NAME = "touchmove_demo_session" if DEMO else "touchmove_session"
CSRF_COOKIE_NAME = "touchmove_demo_csrf" if DEMO else "touchmove_csrf"
HTTPS = env.bool("TOUCHMOVE_HTTPS", default=False) and not DEMO
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if HTTPS else None
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS and env.bool("HSTS_SUBDOMAINS", default=True)
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],  # Bootstrap's arrows and ticks.
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
MAX_REQUEST_BYTES = 400 * 1024 * 1024  # FIDE's combined list, as unzipped text.
MAX_UPLOAD_BYTES = FILE_UPLOAD_MAX_MEMORY_SIZE = 40 * 1024 * 1024  # Any other file.
MAX_FORM_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 1024 * 1024  # Without files: 10,000 pasted rows fit.
DATA_UPLOAD_MAX_NUMBER_FILES = 2000  # Reports that are dropped on the desk together.
DATA_UPLOAD_MAX_NUMBER_FIELDS = (
    12_000  # Thirty sections with full schedules, or a tick for each row of a sheet.
)
CROWD_RATE: float = 10  # Requests a second for the hall's pages, in one process: see `config.core.crowd`.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [locale.FOLDER]
LANGUAGES = locale.languages_in(locale.FOLDER)
LANGUAGE_COOKIE_NAME = "touchmove_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
FORMAT_MODULE_PATH = "config.locale"
TIME_ZONE = "UTC"
STATIC_URL = "/static/"
GUIDES_FOLDER = _ASSETS / "docs"
STATICFILES_DIRS = [_ASSETS / "static", ("help", GUIDES_FOLDER / "images")]
STORAGES = {**global_settings.STORAGES, "staticfiles": {"BACKEND": "config.core.static_files.Storage"}}
CRISPY_ALLOWED_TEMPLATE_PACKS = CRISPY_TEMPLATE_PACK = "bootstrap5"

LOG_LEVEL = env.str("LOG_LEVEL", default="").upper() or ("WARNING" if DEMO else "INFO")
if LOG_LEVEL not in ("DEBUG", "INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured("LOG_LEVEL must be debug, info, warning or error.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "dated", "level": LOG_LEVEL}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        **{name: {"level": LOG_LEVEL} for name in ("config", "ratings", "tournaments", "trf")},
        # They would report each chore, every few seconds.
        **{f"celery.{name}": {"level": "WARNING"} for name in ("app.trace", "beat", "worker.strategy")},
        "django.request": {"level": "CRITICAL"},  # It gives away tokens: see `config.core.request_log`.
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # The visitor's page says what to do.
        "waitress.queue": {"level": "ERROR"},
    },
}

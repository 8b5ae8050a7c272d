from pathlib import Path
from urllib.parse import urlsplit

from config import data, environment

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them at the top.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = data.data_dir()

SECRET_KEY = environment.secret_key() or data.secret_key(DATA_DIR)
DEBUG = environment.switch("COUNTUP_DEBUG")
PUBLIC_URL = environment.public_url()
HTTPS_ONLY = environment.https_only()
PROXIES = environment.proxies()
PRIVATE_WEBHOOKS = environment.switch("COUNTUP_PRIVATE_WEBHOOKS")
# A laptop's address changes with the network, and no link is ever mailed from the Host header.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if HTTPS_ONLY else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

INSTALLED_APPS = [
    "config",
    "api",
    "webhooks",
    "archives",
    "reference",
    "play",
    "schedule",
    "world",
    "loot",
    "showing",
    "whispers",
    "maps",
    "people",
    "encounters",
    "abilities",
    "scenes",
    "characters",
    "notes",
    "campaigns",
    "accounts",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.middleware.StaticFiles",
    "config.middleware.GZipPages",
    "config.middleware.content_security_policy",
    "config.middleware.note_arrivals",
    "campaigns.web.view_as.middleware",
    "campaigns.web.once.middleware",
    "campaigns.database.writes.middleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "accounts.sign_ins.renewing",
    "django.middleware.common.CommonMiddleware",
    "campaigns.web.tunnel.middleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.web.errors.ErrorResponseMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEST_RUNNER = "config.pytest_runner.PytestRunner"

FORM_RENDERER = "config.forms.Renderer"
LOADERS = ["config.loaders.Unindented", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", LOADERS)],
            "builtins": [
                "campaigns.templatetags.fragments",
                "campaigns.templatetags.games",
                "campaigns.templatetags.icons",
                "campaigns.templatetags.once",
                "campaigns.templatetags.terms",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = {
    "default": environment.postgresql() or environment.sqlite(DATA_DIR / "countup.sqlite3")
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Recent answers, for a POST that is sent twice. Only PostgreSQL can have several processes.
IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
IN_THE_DATABASE = "django.core.cache.backends.db.DatabaseCache"
CACHES = {
    "default": {"BACKEND": IN_MEMORY},
    "answers": {
        "BACKEND": IN_THE_DATABASE if "postgresql" in DATABASES["default"]["ENGINE"] else IN_MEMORY,
        "LOCATION": "countup_answers",
        "OPTIONS": {"MAX_ENTRIES": 5000},
    },
}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# Cookies ignore ports, so ours have their own names. A guest has nothing but this cookie.
SESSION_COOKIE_NAME = "countup_session"
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
CSRF_COOKIE_NAME = "countup_csrf"
CSRF_FAILURE_VIEW = "campaigns.views.errors.csrf_failure"
# Browsers reject this header, with an error, over the plain HTTP of a LAN.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS_ONLY else None

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS_ONLY
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS_ONLY else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = HTTPS_ONLY
# Whether a domain goes on the browsers' preload list, for good, is for its owner to say.
SILENCED_SYSTEM_CHECKS = ["security.W021"]

# A confirmed import comes back as one field.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# We use none of the apps' static files, and django-htmx has one whose imports cannot be hashed.
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
STATIC_ROOT = DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"errors": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "filters": {
        # Trouble with storage is logged with its cause, and Django would only add the status.
        "unexplained": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: getattr(record, "status_code", 0) not in (503, 507),
        }
    },
    "loggers": {
        "django.request": {"filters": ["unexplained"]},
        "django.security.DisallowedHost": {"propagate": False, "level": "CRITICAL"},
    },
    "root": {"handlers": [] if DEBUG else ["errors"]},
}

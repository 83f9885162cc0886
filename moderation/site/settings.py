"""Django's settings. Operators set environment variables only; docs/operating.md lists them."""

import os
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
from django.http.request import split_domain_port

from moderation.site.address import public_url
from moderation.site.home import open_home, secret_key

django_stubs_ext.monkeypatch()

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
# For the API reference. As an installed app, ninja would be imported by every command, which is slow.
NINJA = Path(str(distribution("django-ninja").locate_file("ninja")))

FLAGDESK_HOME = open_home()
SECRET_KEY = os.environ.get("FLAGDESK_SECRET_KEY") or secret_key(FLAGDESK_HOME)
DEBUG = False

# The model that scores a language until an admin chooses another.
STARTING_MODEL = os.environ.get("FLAGDESK_STARTING_MODEL") or "default"

PUBLIC_URL = public_url()
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_TLS_PROXY = PUBLIC_URL.startswith("https://")
if BEHIND_TLS_PROXY:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^(health|ready|metrics)$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    # These ask for HSTS on subdomains and in browsers' preload lists, which would bind others' sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
METRICS_TOKEN = os.environ.get("FLAGDESK_METRICS_TOKEN", "")

INSTALLED_APPS = [
    "moderation.site",
    "moderation.api",
    "moderation.insights",
    "moderation.review",
    "moderation.annotation",
    "moderation.scoring",
    "moderation.curation",
    "moderation.posts",
    "moderation.jobs",
    "moderation.accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "moderation.site.middleware.content_security_policy",
    "moderation.site.middleware.refuse_nul",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "moderation.accounts.language.speak_readers_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "moderation.site.uploads.limit_uploads",
    "moderation.accounts.access.AccessMiddleware",
]

ROOT_URLCONF = "moderation.site.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates", NINJA / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "moderation.scoring.encoders.banner_context",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "moderation.site.template_tags",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static", NINJA / "static"]
WHITENOISE_USE_FINDERS = True

database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": FLAGDESK_HOME / "flagdesk.sqlite3",
}
if os.environ.get("DATABASE_URL"):
    database = dict(dj_database_url.config(conn_health_checks=True))
if database["ENGINE"].endswith("sqlite3"):
    database["OPTIONS"] = {
        # Writers queue up front instead of failing halfway through a transaction.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-32000",
    }
DATABASES = {"default": database | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = os.environ.get("REDIS_URL", "")
RQ = {"COMMIT_MODE": "auto"}
RQ_QUEUES = {
    name: {"URL": REDIS_URL, "SERIALIZER": "rq.serializers.JSONSerializer"}
    for name in ("scoring", "general", "webhooks", "training")
}

# Internal hosts, addresses or networks that webhooks may go to.
WEBHOOK_ALLOW = os.environ.get("FLAGDESK_WEBHOOK_ALLOW", "").replace(",", " ").split()
# Room for a batch of posts.
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:login"
LOGIN_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Warnings about requests quote the path, which may hold a one-time token.
    "loggers": {"django.request": {"level": "ERROR"}},
}

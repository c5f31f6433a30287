"""Django's settings, which are safe with no environment variable set. docs/hosting.md lists the variables."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from platformdirs import user_data_path

from eia_campaign.hosting.addresses import LOOPBACK_HOSTS, checked_public_url, settings_for
from eia_campaign.hosting.data_folder import kept_secret, private_folder

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# An editable install leaves stale copies in `bundled`, so a checkout's own files come first.
IN_CHECKOUT = (PACKAGE_DIR.parent / "fixtures" / "base" / "layer.yaml").exists()
ASSETS_DIR = PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR / "bundled"
VARIANT_FIXTURES = ASSETS_DIR / "fixtures"
DATA_DIR = private_folder(env.str("EIA_DATA_DIR", "") or user_data_path("eia-campaign", appauthor=False))

DEBUG = env.bool("EIA_DEBUG", False)
SECRET_KEY = env.str("EIA_SECRET_KEY", "") or kept_secret(DATA_DIR / "secret-key")
ENVELOPE_KEY = env.str("EIA_ENVELOPE_KEY", "") or kept_secret(DATA_DIR / "envelope-key")

PUBLIC_URL = checked_public_url(env.str("EIA_PUBLIC_URL", ""))
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *env.list("EIA_ALLOWED_HOSTS", default=[])]
TRUSTED_PROXY = env.str("EIA_TRUSTED_PROXY", "")
globals().update(settings_for(PUBLIC_URL, ALLOWED_HOSTS, TRUSTED_PROXY))
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Sent only over HTTPS. Browsers' preload lists take no site that asks for less than a year.
SECURE_HSTS_SECONDS = env.int("EIA_HSTS_DAYS", 30) * 24 * 3600
SECURE_HSTS_INCLUDE_SUBDOMAINS = True
SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "eia_campaign.ledger",
    "eia_campaign.accounts",
    "eia_campaign.letters",
    "eia_campaign.schedule",
    "eia_campaign.schedule.notices",
    "eia_campaign.web",
    "eia_campaign.web.game_master",
    "eia_campaign.hosting",
    "eia_campaign.api",
    "variants",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "eia_campaign.hosting.content_policy.content_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.common.CommonMiddleware",
    "eia_campaign.hosting.limits.limit_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "eia_campaign.accounts.interrupted.SignInFirst",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "eia_campaign.hosting.forms.once.SendOnce",
    "axes.middleware.AxesMiddleware",
    "eia_campaign.hosting.full_disk.FullDiskMiddleware",
    "eia_campaign.hosting.busy.BusyMiddleware",
]
ROOT_URLCONF = "eia_campaign.urls"
WSGI_APPLICATION = "eia_campaign.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "variants.templatetags.game",
                "eia_campaign.web.templatetags.campaign",
                "eia_campaign.hosting.forms.tags",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db()}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "eia.sqlite3"}}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CELERY_BROKER_URL = env.str("REDIS_URL", "")

EMAIL_URL = env.str("EMAIL_URL", "")
if EMAIL_URL:
    globals().update(env.email_url("EMAIL_URL"))
EMAIL_TIMEOUT = 10
_mail_domain = urlsplit(PUBLIC_URL).hostname or "localhost"
DEFAULT_FROM_EMAIL = env.str("EIA_MAIL_FROM", "") or f"EiA Campaign <eia@{_mail_domain}>"
ALLOW_PRIVATE_WEBHOOKS = env.bool("EIA_ALLOW_PRIVATE_WEBHOOKS", False)

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "accounts:login"
SESSION_COOKIE_AGE = 180 * 24 * 3600  # a table group meets about monthly

# By name and address together: a club behind one router is not locked out by one player's typing,
# and a stranger cannot lock a player out from elsewhere.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "eia_campaign.accounts.throttle.name_tried"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

MAX_REQUEST_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = None  # hosting.limits applies each view's own limit instead
MAX_JSON_DEPTH = 20
MAX_WRITES_A_MINUTE = env.int("EIA_MAX_WRITES_A_MINUTE", 6000)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["eia_campaign.api.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["eia_campaign.api.parsing.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "eia_campaign.api.errors.answer",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "EiA Campaign",
    "DESCRIPTION": "Send `Authorization: Token …`. Make a token on your account page or with `eia token NAME`.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None, "syntaxHighlight": False},
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = env.str("EIA_TIME_ZONE", "UTC")
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # the visitor is told what to do
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}

"""The site as a WSGI application, for a host who brings a server of his own."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eia_campaign.settings")

application = get_wsgi_application()

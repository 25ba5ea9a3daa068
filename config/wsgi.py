"""For a WSGI server of your own choice. It runs no jobs: those need REDIS_URL and a worker."""

from django.core.wsgi import get_wsgi_application

from config import installation

installation.prepare()
application = get_wsgi_application()

"""The Celery application: `touchmove worker` and `touchmove beat` run it."""

from celery import Celery

app = Celery("touchmove")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()

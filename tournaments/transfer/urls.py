from django.urls import path

from tournaments.transfer import views

urlpatterns = [
    path("import/", views.upload, name="import_event"),
    path("<int:event_id>/file/", views.download, name="event_file"),
]

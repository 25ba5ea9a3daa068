from django.urls import path

from tournaments.hall import announcement_views, event_views

urlpatterns = [
    path("hall/", event_views.event_hall, name="event_hall"),
    path("hall/projector/", event_views.event_projector, name="event_projector"),
    path("hall/poster/", event_views.event_poster, name="event_poster"),
    path("announcements/", announcement_views.announcements, name="announcements"),
    path("announcements/<int:announcement_id>/", announcement_views.edit, name="edit_announcement"),
    path(
        "announcements/<int:announcement_id>/remove/", announcement_views.remove, name="remove_announcement"
    ),
]

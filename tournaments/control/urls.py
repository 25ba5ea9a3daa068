from django.urls import path

from tournaments.control import landing, views

urlpatterns = [
    path("today/", landing.after_sign_in, name="after_sign_in"),
    path("events/<int:event_id>/control/", views.control, name="event_control"),
    path("events/<int:event_id>/control/pair/", views.pair_all, name="pair_all"),
    path("events/<int:event_id>/control/publish/", views.publish_all, name="publish_all"),
    path("events/<int:event_id>/results/", landing.results, name="event_results"),
]

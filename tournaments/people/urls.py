from django.urls import path

from tournaments.people import views

urlpatterns = [
    path("people/", views.search, name="people_search"),
    path(
        "tournaments/<int:tournament_id>/cards/<int:entry_id>/record/",
        views.record_of_entry,
        name="entry_record",
    ),
]

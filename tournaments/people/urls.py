from django.urls import path

from tournaments.people import views

urlpatterns = [
    path("people/", views.search, name="people_search"),
    path("people/<int:person_id>/", views.record, name="person_record"),
]

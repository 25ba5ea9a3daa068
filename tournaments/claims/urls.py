from django.urls import path

from tournaments.claims import entering, views

urlpatterns = [
    path("people/<int:person_id>/", views.record, name="person_record"),
    path("people/<int:person_id>/claim/", views.claim, name="claim_person"),
    path("my-players/", views.my_players, name="my_players"),
    path("claims/", views.claims, name="claims"),
    path("tournaments/<int:tournament_id>/enter/<int:claim_id>/", entering.enter, name="enter_held"),
]

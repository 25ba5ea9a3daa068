from django.urls import path

from trf.complaints import views

urlpatterns = [
    path("people/<int:held_id>/games/<int:wrong_game_id>/report/", views.report_game, name="report_game"),
    path(
        "people/<int:rated_held_id>/rated-games/<int:wrong_ledger_game_id>/report/",
        views.report_rated_game,
        name="report_rated_game",
    ),
    path("wrong-games/", views.complaints, name="complaints"),
    path("wrong-games/<int:complaint_id>/", views.complaint, name="complaint"),
]

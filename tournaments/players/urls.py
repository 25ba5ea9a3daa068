from django.urls import path

from tournaments.players import views

urlpatterns = [
    path("", views.players, name="players"),
    path("refresh/", views.refresh_ratings, name="refresh_ratings"),
    path("lots/", views.draw_lots, name="draw_lots"),
    path("<int:entry_id>/", views.player, name="player"),
    path("<int:entry_id>/remove/", views.remove, name="remove_player"),
]

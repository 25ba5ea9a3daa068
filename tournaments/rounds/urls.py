from django.urls import path

from tournaments.rounds import result_views, table_views, views

urlpatterns = [
    path("rounds/", views.current_round, name="rounds"),
    path("rounds/end/", views.end_early, name="end_early"),
    path("rounds/<int:number>/", views.round_page, name="round"),
    path("rounds/<int:number>/pair/", views.pair, name="pair"),
    path("rounds/<int:number>/publish/", views.publish, name="publish_round"),
    path("rounds/<int:number>/discard/", views.discard, name="discard_draft"),
    path("rounds/<int:number>/take-back/", views.take_back, name="take_back"),
    path("games/<int:game_id>/", result_views.game_page, name="game"),
    path("games/<int:game_id>/result/", result_views.quick_result, name="quick_result"),
    path("standings/", table_views.standings, name="standings"),
    path("crosstable/", table_views.crosstable, name="crosstable"),
]

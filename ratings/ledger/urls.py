from django.urls import include, path

from ratings.ledger import effect_views, game_views, merge_views, person_views, public_views, views

_of_a_federation = [
    path("lists/", views.own_lists, name="own_lists"),
    path("lists/<slug:code>/", views.keep_list, name="keep_list"),
    path("lists/<slug:code>/parameters/", views.list_terms, name="list_terms"),
    path("lists/<slug:code>/load/", views.load, name="load_ratings"),
    path("lists/<slug:code>/history/", views.past, name="past_lists"),
    path("people/", person_views.people_list, name="rated_people"),
    path("people/merge/", merge_views.merge, name="merge_people"),
    path("people/<int:person_id>/", person_views.person, name="rated_person"),
    path("people/<int:person_id>/add-game/", game_views.add, name="add_game"),
    path("games/<int:ledger_game_id>/", game_views.correct, name="correct_game"),
    path("corrections/<int:correction_id>/", game_views.undo, name="undo_correction"),
    path("effects/<uuid:effect_id>/", effect_views.effect, name="rating_effect"),
]

urlpatterns = [
    path("federations/<int:federation_id>/", include(_of_a_federation)),
    path("ratings/", public_views.index, name="rating_lists"),
    path("ratings/<slug:code>/", public_views.rating_list, name="rating_list"),
    path("ratings/<slug:code>/booklet/", public_views.booklet, name="booklet"),
    path("ratings/<slug:code>/players/<int:person_id>/", public_views.player, name="rated_player"),
]

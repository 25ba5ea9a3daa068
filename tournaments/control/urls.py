from django.urls import path

from config.core.roles import Action
from tournaments.control import landing, print_views, views
from tournaments.pages import event_view, tournament_view

urlpatterns = [
    path("today/", landing.after_sign_in, name="after_sign_in"),
    path("events/<int:event_id>/control/", views.control, name="event_control"),
    path("events/<int:event_id>/control/pair/", views.pair_all, name="pair_all"),
    path("events/<int:event_id>/control/publish/", views.publish_all, name="publish_all"),
    path("events/<int:event_id>/results/", landing.results, name="event_results"),
]
for address, name, view, action in (
    ("round", "print_round", print_views.this_round, Action.VIEW),
    ("badges", "badges", print_views.badges, Action.MANAGE_PLAYERS),
    ("table-cards", "table_cards", print_views.table_cards, Action.MANAGE_PLAYERS),
    ("name-cards", "name_cards", print_views.name_cards, Action.MANAGE_PLAYERS),
    ("diplomas", "diplomas", print_views.diplomas, Action.MANAGE_PLAYERS),
):
    urlpatterns += [
        path(f"tournaments/<int:tournament_id>/hall/{address}/", tournament_view(action)(view), name=name),
        path(f"events/<int:event_id>/print/{address}/", event_view(action)(view), name=f"event_{name}"),
    ]

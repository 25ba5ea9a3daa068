from django.urls import path

from tournaments.entries import link_views
from tournaments.news import player_views, staff_views

urlpatterns = [
    path("entry/<slug:token>/news/", player_views.own_news, name="own_news"),
    path("my-players/entries/<int:entry_id>/", player_views.held_entry, name="held_entry"),
    path("events/<int:event_id>/players/<int:entry_id>/link/", link_views.entry_link, name="entry_link"),
    path("events/<int:event_id>/mail/", staff_views.mail_entrants, name="mail_entrants"),
    path("tournaments/<int:tournament_id>/bye-requests/", staff_views.answer_bye, name="answer_bye"),
]

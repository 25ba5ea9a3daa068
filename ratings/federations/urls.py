from django.urls import path

from ratings.federations import player_base_views, register_views, views

urlpatterns = [
    path("officers/", views.officers, name="officers"),
    path("officers/<int:officer_id>/remove/", views.dismiss, name="dismiss_officer"),
    path(
        "officers/invitations/<int:officer_invitation_id>/revoke/",
        views.revoke_invitation,
        name="revoke_officer_invitation",
    ),
    path("invitations/<slug:token>/", views.invitation, name="officer_invitation"),
    path("<int:federation_id>/arbiters/", register_views.arbiters, name="arbiter_register"),
    path(
        "<int:federation_id>/arbiters/<int:arbiter_id>/", register_views.arbiters, name="registered_arbiter"
    ),
    path("<int:federation_id>/licences/", register_views.licences, name="licences"),
    path("<int:federation_id>/licences/import/", register_views.import_licences, name="import_licences"),
    path(
        "<int:federation_id>/licences/player-base/",
        player_base_views.import_player_base,
        name="import_player_base",
    ),
]

from django.urls import path

from tournaments.arbiters import assistant_links, views

urlpatterns = [
    path("events/<int:event_id>/people/", views.people, name="people"),
    path("events/<int:event_id>/people/myself/", views.act_as_arbiter, name="act_as_arbiter"),
    path(
        "events/<int:event_id>/people/<int:membership_id>/remove/", views.remove_member, name="remove_member"
    ),
    path(
        "events/<int:event_id>/invitations/<int:invitation_id>/revoke/",
        views.revoke,
        name="revoke_invitation",
    ),
    path("events/<int:event_id>/assistants/", assistant_links.assistants, name="assistants"),
    path("join/<slug:token>/", assistant_links.join, name="join"),
    path("invitations/<slug:token>/", views.invitation, name="invitation"),
]

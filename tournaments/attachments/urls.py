from django.urls import path

from tournaments.attachments import views

urlpatterns = [
    path("pictures/<slug:digest>/", views.picture, name="event_picture"),
    path("regulations.pdf", views.regulations, name="event_regulations"),
    path("sponsors/", views.sponsors, name="sponsors"),
    path("sponsors/<int:sponsor_id>/", views.edit_sponsor, name="edit_sponsor"),
    path("sponsors/<int:sponsor_id>/remove/", views.remove_sponsor, name="remove_sponsor"),
]

from django.urls import path

from config.privacy import views

urlpatterns = [
    path("manage/privacy/", views.search_site, name="manage_privacy"),
    path("federations/<int:federation_id>/privacy/", views.search_federation, name="privacy_search"),
    path(
        "federations/<int:federation_id>/privacy/<slug:source>/<int:key>/",
        views.privacy_request,
        name="privacy_request",
    ),
]

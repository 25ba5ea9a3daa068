from django.urls import path

from tournaments.forecasts import norm_views, rating_views

urlpatterns = [
    path("ratings/", rating_views.ratings, name="ratings"),
    path("ratings/<int:entry_id>/", rating_views.card, name="rating_card"),
    path("norms/", norm_views.norms, name="norms"),
    path("norms/<int:entry_id>/<slug:title>/", norm_views.certificate, name="certificate"),
    path("summary/", norm_views.summary, name="summary"),
]

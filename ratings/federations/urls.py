from django.urls import path

from ratings.federations import views

urlpatterns = [
    path("officers/", views.officers, name="officers"),
    path("officers/<int:officer_id>/remove/", views.dismiss, name="dismiss_officer"),
]

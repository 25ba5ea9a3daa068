from django.urls import path

from ratings.calculators import views

urlpatterns = [
    path("", views.rating_change, name="calculate_change"),
    path("first-rating/", views.first, name="calculate_first"),
    path("time-control/", views.time_control, name="calculate_control"),
]

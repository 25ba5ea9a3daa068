from django.urls import path

from tournaments.prizes import views

urlpatterns = [path("", views.prize_list, name="prizes"), path("edit/", views.edit, name="edit_prizes")]

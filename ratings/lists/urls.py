from django.urls import path

from ratings.lists import views

urlpatterns = [
    path("", views.lists, name="lists"),
    path("download/", views.switch_download, name="switch_download"),
    path("search/", views.search, name="search_list"),
]

from django.urls import path

from trf.statistics import views

urlpatterns = [path("federations/<int:federation_id>/statistics/", views.yearly, name="statistics")]

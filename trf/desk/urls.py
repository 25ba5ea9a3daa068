from django.urls import path

from trf.desk import views

urlpatterns = [
    path("", views.desk, name="desk"),
    path("<int:tournament_id>/application/", views.application, name="application"),
    path("<int:tournament_id>/reports/<int:report_id>/", views.decide, name="decide_report"),
]

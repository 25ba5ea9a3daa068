from django.urls import include, path

from trf.desk import (
    application_views,
    federation_views,
    matching_views,
    month_views,
    newcomer_views,
    report_views,
    views,
)

_of_a_federation = [
    path("reports/", month_views.month_of_reports, name="month_of_reports"),
    path("ids/", newcomer_views.id_desk, name="id_desk"),
    path("ids/newcomers.<slug:ending>", newcomer_views.export, name="export_newcomers"),
    path("fees/", federation_views.fee_list, name="fees"),
    path("policy/", federation_views.policy, name="policy"),
    path("log/", federation_views.change_log, name="federation_log"),
]

urlpatterns = [
    path("", views.board, name="desk"),
    path("calendar/<slug:token>.ics", views.deadline_feed, name="deadline_feed"),
    path("federations/<int:federation_id>/", include(_of_a_federation)),
    path("<int:tournament_id>/application/", application_views.application, name="application"),
    path("<int:tournament_id>/reports/<int:report_id>/", report_views.decide, name="decide_report"),
    path(
        "<int:tournament_id>/reports/<int:report_id>/players/",
        matching_views.report_players,
        name="report_players",
    ),
    path(
        "<int:tournament_id>/reports/<int:report_id>/return/",
        report_views.return_report,
        name="return_report",
    ),
]

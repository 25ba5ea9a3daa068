from django.urls import include, path

from trf.reports import file_views, views

_of_a_tournament = [
    path("", views.report_list, name="reports"),
    path("generate/", views.generate, name="generate_report"),
    path("upload/", views.upload, name="upload_report"),
    path("exchange/", views.exchange_file, name="exchange_file"),
    path("manual-step/<int:period_id>/", views.manual_step, name="manual_step"),
    path("<int:report_id>/compare/", views.compare, name="compare_reports"),
    path("<int:report_id>/", views.report_page, name="report"),
    path("<int:report_id>/download/", views.download, name="download_report"),
    path("<int:report_id>/submit/", views.submit, name="submit_report"),
]
urlpatterns = [
    path("tournaments/<int:tournament_id>/reports/", include(_of_a_tournament)),
    path("check/", file_views.checker, name="checker"),
    path("import/", file_views.choose_import, name="import"),
    path("import/<uuid:upload_id>/", file_views.complete_import, name="complete_import"),
]

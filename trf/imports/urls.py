from django.urls import include, path

from trf.imports import views

_of_a_federation = [
    path("", views.imports, name="report_imports"),
    path("<int:import_id>/", views.one_import, name="report_import"),
    path("files/<int:imported_file_id>/", views.one_file, name="imported_file"),
]

urlpatterns = [path("desk/federations/<int:federation_id>/imports/", include(_of_a_federation))]

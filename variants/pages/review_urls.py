from django.urls import path

from variants.pages import review_views as views

urlpatterns = [
    path("import/", views.import_file, name="import"),
    path("<int:layer_id>/check/", views.check_layer, name="check"),
    path("<int:layer_id>/compare/", views.compare_layers, name="compare"),
    path("<int:layer_id>/booklet/", views.print_booklet, name="booklet"),
    path("<int:layer_id>/export/", views.export_file, name="export"),
]

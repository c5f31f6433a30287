from django.urls import path

from variants.models import Layer
from variants.workshop import table_views, views

urlpatterns = [
    path("", views.workshop, name="workshop"),
    path("new/variant/", views.start_empty, {"kind": Layer.Kind.VARIANT}, name="new_variant"),
    path("new/house-rules/", views.start_empty, {"kind": Layer.Kind.HOUSE_RULES}, name="new_house_rules"),
    path("<int:layer_id>/", views.draft, name="draft"),
    path("<int:layer_id>/about/", views.heading, name="heading"),
    path("<int:layer_id>/<slug:table>/", table_views.table, name="table"),
    path("<int:layer_id>/<slug:table>/new/", table_views.row, name="new_row"),
    path("<int:layer_id>/<slug:table>/rows/<str:row>/", table_views.row, name="row"),
]

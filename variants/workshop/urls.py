from django.urls import path

from variants.workshop import views

urlpatterns = [
    path("<int:layer_id>/", views.draft, name="draft"),
    path("<int:layer_id>/<slug:table>/", views.draft, name="table"),
]

from django.urls import path

from variants import views

app_name = "variants"
urlpatterns = [
    path("variants/", views.index, name="index"),
    path("variants/<slug:slug>/", views.overview, name="overview"),
    path("variants/<slug:slug>/<slug:name>/", views.sheet, name="sheet"),
    path("rule/", views.find_rule, name="find_rule"),
]

from django.urls import path

from variants.workshop import own_rule_views as views

urlpatterns = [
    path("<int:layer_id>/own-rules/", views.own_rules, name="own_rules"),
    path("<int:layer_id>/own-rules/new/", views.edit, name="own_rule_new"),
    path("<int:layer_id>/own-rules/<int:rule_id>/", views.edit, name="own_rule"),
    path("<int:layer_id>/own-rules/<int:rule_id>/delete/", views.delete, name="own_rule_delete"),
]

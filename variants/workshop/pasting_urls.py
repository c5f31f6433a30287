from django.urls import path

from variants.workshop import pasting

urlpatterns = [path("<int:layer_id>/<slug:table>/paste/", pasting.paste, name="paste")]

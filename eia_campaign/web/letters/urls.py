from django.urls import path

from eia_campaign.web.letters import views

urlpatterns = [
    path("letters/", views.threads, name="letters"),
    path("letters/write/", views.write, name="write_letter"),
    path("letters/opening/", views.open_letters, name="open_letters"),
    path("letters/threads/<str:thread>/", views.conversation, name="thread"),
]

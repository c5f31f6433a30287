from django.urls import include, path

from eia_campaign.web.board import views
from eia_campaign.web.board.hands.views import hand

urlpatterns = [
    path("board/", views.board, name="board"),
    path("board/screen/", views.screen, name="board_screen"),
    path("board/scene/", views.scene, name="board_scene"),
    path("board/plate/", views.plate, name="board_plate"),
    path("board/hand/", hand, name="board_hand"),
    path("", include("eia_campaign.web.board.downloads")),
]

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from eia_campaign.accounts.views import host, joining, own

app_name = "accounts"
urlpatterns = [
    path("welcome/<slug:token>/", joining.welcome, name="welcome"),
    path("join/<slug:token>/", joining.invitation, name="invitation"),
    path("accounts/", own.account, name="account"),
    path("accounts/login/", own.SignIn.as_view(), name="login"),
    path("accounts/logout/", login_not_required(LogoutView.as_view()), name="logout"),
    path("accounts/password/", own.ChangePassword.as_view(), name="password"),
    path("accounts/reset/<uidb64>/<token>/", own.ResetPassword.as_view(), name="reset"),
    path("accounts/tokens/<int:token_id>/revoke/", own.revoke_token, name="revoke_token"),
    path("host/", host.people, name="host"),
    path("host/accounts/<int:account_id>/reset-link/", host.issue_reset_link, name="reset_link"),
    path("host/campaigns/<int:campaign_id>/chair/", host.change_game_master, name="move_chair"),
]

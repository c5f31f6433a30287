"""Signs a request in by its API token."""

from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from eia_campaign.accounts.models import ApiToken, User


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        tokens = ApiToken.objects.select_related("account").filter(account__is_active=True)
        token = tokens.filter(digest=ApiToken.digest_of(key)).first()
        if not token:
            raise AuthenticationFailed("That token is not known here.")
        return token.account, token

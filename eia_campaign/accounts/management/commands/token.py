from eia_campaign.accounts.management.named import AccountCommand
from eia_campaign.accounts.models import ApiToken, User


class Command(AccountCommand):
    help = "Prints a new API token for an account."

    def line_for(self, account: User) -> str:
        return ApiToken.issue(account)

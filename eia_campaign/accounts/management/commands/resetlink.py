from eia_campaign.accounts.links import reset_link
from eia_campaign.accounts.management.named import AccountCommand
from eia_campaign.accounts.models import User


class Command(AccountCommand):
    help = "Prints a link with which someone sets a new password. It works once, within three days."

    def line_for(self, account: User) -> str:
        return reset_link(account).url

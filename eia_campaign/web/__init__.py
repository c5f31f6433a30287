"""Every page of a campaign. The folders say whose pages they are, and `urls` lists those that members share."""

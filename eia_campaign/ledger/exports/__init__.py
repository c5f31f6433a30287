"""A campaign as one JSON document, and a campaign made again from one."""

"""How the layers above the ledger hear of a command, since the ledger may not import them."""

from django.dispatch import Signal

# Sent once for each command, inside its transaction, with `campaign` and its `entries` (which no view has filtered).
command_ran = Signal()

"""The monthly gazette: the ledger, as someone with no seat may know it, retold as news."""

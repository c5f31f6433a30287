"""The players' letters. They lie outside the ledger, because an entry's heading would show who writes to whom."""

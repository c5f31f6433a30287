"""Money and manpower: each power's plan for the quarter, its statement, trade, purchases and gifts."""

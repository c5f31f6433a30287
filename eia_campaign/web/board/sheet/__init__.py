"""The board drawn on one sheet, for a download. Lengths are the sheet's units, of which five make two pixels."""

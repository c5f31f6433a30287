"""The pages that show a variant: browsing, checking, comparing and printing. Editing is in `workshop`."""

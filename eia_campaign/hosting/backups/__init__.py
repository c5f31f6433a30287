"""The whole site in one file, whichever database it runs on."""

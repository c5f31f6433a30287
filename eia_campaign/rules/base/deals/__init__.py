"""Deals between powers: private offers, terms that are carried out together, and the promises that follow."""

"""Tests of reading and pasting tables."""

"""Tests of variants: their files, their compiler and their registry."""

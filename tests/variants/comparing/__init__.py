"""Tests of comparisons and of the booklet."""

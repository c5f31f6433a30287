"""Measures the site against a floor and two peers. docs/performance.md gives the method."""

"""The club's other games: a light record of turns and points, and rules that lay out panels on one page."""

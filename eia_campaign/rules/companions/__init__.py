"""What the club's other games are written with: a light record of turns and points, and rules that lay out panels."""

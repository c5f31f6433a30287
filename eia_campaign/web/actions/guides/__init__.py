"""What each command's form starts with, offers and says, by topic. Most commands need no guide."""

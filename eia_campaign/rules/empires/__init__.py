"""The kit that the rules of Empires in Arms are written with. Read `rule`, `position` and `turn` first."""

"""The forms of the workshop. The API fills in the same ones, so both refuse the same things."""

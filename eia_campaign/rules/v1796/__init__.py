"""Warren K. Bruhn's 1796 variant."""

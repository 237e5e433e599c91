"""One table before the deal: who sits at it, who decides, and how seats are kept."""

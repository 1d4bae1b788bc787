"""Plans `rerail retract`: what goes from which sources, and what follows downstream."""

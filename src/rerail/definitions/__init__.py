"""From project folders to a catalog: `discovery` finds them, and `loader` reads and checks them."""

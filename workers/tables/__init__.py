"""Published tables, the physical tables behind them, and their undo."""

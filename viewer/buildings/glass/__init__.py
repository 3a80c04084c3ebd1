"""A model's own windows: finding them, and putting rooms behind them."""

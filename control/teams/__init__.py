"""Teams: their quotas, and what their tokens may change and see."""

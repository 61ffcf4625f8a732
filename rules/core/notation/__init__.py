"""Reading what people type, in the orders and the overrides of either half."""

"""Operations on a node's BMC: power, readings and inspection."""

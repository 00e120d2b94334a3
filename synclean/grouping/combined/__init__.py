"""The default method: describe each line by whatever evidence there is, build a tree, and find the senses in it."""

"""From features to scores: the network, its weights, and learning from decisions."""

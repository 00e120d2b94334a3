"""Fitting the weights of the combined method: from the evaluation data, and from an editor's decisions."""

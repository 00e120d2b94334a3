"""An editor's decisions: reading them, and writing them into the wordnet."""

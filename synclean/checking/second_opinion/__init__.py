"""A language model as one more witness. `opinion.py` is the stage, and the place to start reading."""

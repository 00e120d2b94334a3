"""What a lexicographer reads about a group: its collocates and label, and whether it is an idiom or a name."""

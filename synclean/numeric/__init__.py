"""Arrays, sparse tables and trees of merges, for both jobs."""

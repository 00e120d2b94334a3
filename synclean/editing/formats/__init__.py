"""One writer for each format that can be changed: `edit(path, wordnet, plan)` returns the new file's bytes."""

"""The published method: a synset's literals are clustered by the words around them in a corpus."""

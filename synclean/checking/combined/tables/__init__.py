"""The wordnet, its pairs and the corpus as arrays, from which features are measured."""

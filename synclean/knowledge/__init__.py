"""What other wordnets and dictionaries say, as tables by concept, for both jobs.

A *concept* is a meaning that synsets of several wordnets share, such as the bank of a river. The *source* is the
wordnet that others were translated from, and *references* are wordnets and Wiktionary's translations in any language.
`Knowledge` reads them once, and `Knowledge.select` gives the part that may speak about one wordnet.
"""

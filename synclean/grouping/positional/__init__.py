"""The published method of Lau and Luk, which compares lines by the words that they share and where these stand."""

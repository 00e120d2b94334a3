"""Tables in and out: one reader for what people save, and one writer for results."""

"""One module for each subcommand. They import the library only when they run."""

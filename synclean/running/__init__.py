"""Running long work: progress, interruptions and worker processes."""

"""The check job: which literals do not belong in their synsets."""

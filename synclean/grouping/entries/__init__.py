"""Draft dictionary entries from a grouping. The review page drafts the same ones in `assets/group_entries.js`."""

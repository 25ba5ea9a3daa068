"""What every form gets: sent twice it acts once (`once`), and it overwrites nothing unseen (`edits`)."""

"""What a change of terms does to the stored posts: its preview, its refresh, and each term's record."""

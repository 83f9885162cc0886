"""The page's figures, as JSON values that a job can store. They hold no post's text or author."""

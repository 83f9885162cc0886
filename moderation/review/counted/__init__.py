"""The sets of posts that the charts count. The list filters by the same sets, so the two agree."""

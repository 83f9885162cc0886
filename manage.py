#!/usr/bin/env python
from moderation.site.cli import main

if __name__ == "__main__":
    main()

from moderation.site.cli import main

main()

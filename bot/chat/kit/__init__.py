"""What every Discord feature uses: routes, replies, escaping, files and permissions."""

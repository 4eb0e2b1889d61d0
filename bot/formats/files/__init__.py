"""What every reader and writer needs: text from bytes, zip archives and CSV."""

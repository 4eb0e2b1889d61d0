"""What every reader and writer needs: text from bytes, zip archives, and tables of cells from any format."""

"""Knowledge going out to a file, and what a file that comes in would change."""

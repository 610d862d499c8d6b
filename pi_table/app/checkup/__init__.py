"""What the doctor can find out by looking. A running table does the same, for the page."""

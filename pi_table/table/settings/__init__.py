"""What has been chosen, and what there is to choose."""
